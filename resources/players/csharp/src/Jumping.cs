namespace Framefall.Detail
{
    using System;
    using static Framefall.Detail.BodyMove;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Ticks;

    static class Jumping
    {
        // What is left of a jump's speed when the key is let go early.
        const double ReleasedJumpShare = 0.5;
        // The key towards the wall is still down after a jump off it, and would undo the jump at once.
        const double WallJumpMs = 150;

        // Starts the first jump that it can: off the ground, off a wall, or in the air.
        public static void TryJump(ref BodyState state, Cells cells, BodySettings settings)
        {
            if (HasFooting(ref state, cells, settings))
            {
                StartJump(ref state, settings);
                return;
            }
            double wall = settings.WallJumpSpeed > 0 ? SideOfWall(ref state, cells, settings) : 0;
            if (wall != 0)
            {
                StartJump(ref state, settings);
                state.Vx = -wall * settings.WallJumpSpeed;
                state.FacingX = -wall;
                state.Thrown = true;
                state.WallJumpTicks = TicksIn(WallJumpMs);
            }
            else if (state.AirJumpsUsed + 1 <= settings.AirJumps)
            {
                StartJump(ref state, settings);
                state.AirJumpsUsed++;
            }
        }

        // A body just put on a floor is not grounded until its first tick has ended.
        static bool HasFooting(ref BodyState state, Cells cells, BodySettings settings) =>
            state.Climbing || (state.Vy >= 0 && (state.CoyoteTicks > 0 || IsSupported(ref state, cells, settings, false)));

        // Between two walls, the one that it faces.
        static double SideOfWall(ref BodyState state, Cells cells, BodySettings settings)
        {
            double ahead = state.FacingX;
            if (IsAtWall(ref state, cells, settings, ahead)) return ahead;
            return IsAtWall(ref state, cells, settings, -ahead) ? -ahead : 0;
        }

        static void StartJump(ref BodyState state, BodySettings settings)
        {
            state.EndMoves();
            state.Vy = -JumpSpeed(settings);
            state.Jumping = true;
            state.PressTicks = state.CoyoteTicks = 0;
        }

        // The speed at which a held jump peaks at JumpHeight.
        static double JumpSpeed(BodySettings settings)
        {
            if (settings.ApexGravity == 0 || settings.ApexSpeed == 0) return Math.Sqrt(2 * settings.Gravity * settings.JumpHeight);
            double apexHeight = Min(settings.ApexSpeed * settings.ApexSpeed / (2 * settings.ApexGravity), settings.JumpHeight);
            return Math.Sqrt(2 * settings.ApexGravity * apexHeight + 2 * settings.Gravity * (settings.JumpHeight - apexHeight));
        }

        public static void ThrowUp(ref BodyState state, BodySettings settings, double height)
        {
            state.EndMoves();
            state.Vy = -Math.Sqrt(2 * settings.Gravity * height);
            state.Sprung = true;
            state.Grounded = false;
            state.CoyoteTicks = 0;
        }

        // Applies gravity, and returns how far the tick moves down.
        public static double Fall(ref BodyState state, BodySettings settings)
        {
            if (state.Jumping && !state.JumpHeld)
            {
                state.Vy *= ReleasedJumpShare;
                state.Jumping = false;
            }
            double gravity = settings.Gravity, apexGravity = settings.ApexGravity, apexSpeed = settings.ApexSpeed, from = state.Vy;
            bool floats = state.JumpHeld && !state.Sprung && apexGravity > 0 && apexSpeed > 0;
            if (floats && Math.Abs(from) < apexSpeed) return Pull(ref state, settings, apexGravity, TickSeconds);
            if (from >= 0) return Pull(ref state, settings, settings.FallGravity != 0 ? settings.FallGravity : gravity, TickSeconds);
            if (!floats || from + gravity * TickSeconds <= -apexSpeed) return Pull(ref state, settings, gravity, TickSeconds);
            // Gravity changes within the tick, or the jump would miss its height.
            double seconds = (-apexSpeed - from) / gravity;
            return Pull(ref state, settings, gravity, seconds) + Pull(ref state, settings, apexGravity, TickSeconds - seconds);
        }

        static double Pull(ref BodyState state, BodySettings settings, double gravity, double seconds)
        {
            double from = state.Vy, pulled = from + gravity * seconds;
            if (from < 0 && pulled > 0)
            {
                // The tick ends at the very top, so that a jump of 48 px gets onto a ledge of 48 px.
                state.Vy = 0;
                return -(from * from) / (2 * gravity);
            }
            state.Vy = Max(from, Min(pulled, settings.MaxFallSpeed));
            return (from + state.Vy) / 2 * seconds;
        }

        // For a body that a ceiling has stopped dy short: moves it aside by the fewest pixels that let it rise on at vy.
        public static Stop RoundCorner(ref BodyState state, Cells cells, BodySettings settings, double dy, double vy)
        {
            var box = BoxOf(ref state, settings);
            double most = Min(settings.CornerNudge, settings.Width);
            for (double pixels = 1; pixels < most + 1; pixels++)
            {
                for (int turn = 1; turn >= -1; turn -= 2)
                {
                    double dx = turn * state.FacingX * Min(pixels, most);
                    if (cells.TraceThrough(box, dx, 0).HitX != null) continue;
                    if (cells.TraceThrough(new Box(box.X + dx, box.Y, box.Width, box.Height), 0, Min(dy, -1)).HitY != null) continue;
                    MoveBody(ref state, cells, settings, dx, 0);
                    state.Vy = vy;
                    return MoveBody(ref state, cells, settings, 0, dy);
                }
            }
            return Stop.Ceiling;
        }
    }
}
