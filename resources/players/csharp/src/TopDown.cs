namespace Framefall.Detail
{
    using System;
    using static Framefall.Detail.BodyMove;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Ticks;

    static class TopDown
    {
        // One tick seen from above: no gravity, and the same speed in every direction.
        public static Stop Walk(ref BodyState state, Cells cells, BodySettings settings, BodyInput input)
        {
            double moveX = Tilt(input.Move), moveY = Tilt(input.MoveY);
            state.Thrown &= moveX == 0 && moveY == 0;
            if (!state.Thrown)
            {
                double speed = settings.RunSpeed / Max(LengthOf(moveX, moveY), 1);
                Steer(ref state, moveX * speed, moveY * speed, settings.AccelerationOf(moveX != 0 || moveY != 0, true));
            }
            state.Grounded = true;
            return MoveBody(ref state, cells, settings, state.Vx * TickSeconds, state.Vy * TickSeconds, input.Drop);
        }

        public static double LengthOf(double x, double y) => Math.Sqrt(x * x + y * y);

        static void Steer(ref BodyState state, double vx, double vy, double acceleration)
        {
            double change = LengthOf(vx - state.Vx, vy - state.Vy);
            double share = acceleration == 0 ? 1 : acceleration * TickSeconds / change;
            state.Vx = share < 1 ? state.Vx + (vx - state.Vx) * share : vx;
            state.Vy = share < 1 ? state.Vy + (vy - state.Vy) * share : vy;
        }
    }
}
