namespace Framefall
{
    /// <summary>All that a body remembers between ticks.</summary>
    public struct BodyState
    {
        /// <summary>The middle of the feet, now and before the last tick.</summary>
        public double X, Y, PreviousX, PreviousY;
        public double Vx, Vy, FallFromY;
        /// <summary>The way that it was last steered. FacingY is 0 unless it is top-down.</summary>
        public double FacingX, FacingY;
        public bool Grounded, Climbing, WallSliding, OnHazard, OffMap, Waiting;
        /// <summary>It keeps a Vx that was set by hand, until it is steered or lands.</summary>
        public bool Thrown;
        /// <summary>It rises in a jump that letting go would cut short, or from a spring, which no key changes.</summary>
        public bool Jumping, Sprung;
        public bool JumpHeld, DashHeld, DashPressed, DashUsed;
        /// <summary>How many more ticks each lasts.</summary>
        public double PressTicks, CoyoteTicks, WallJumpTicks, DashTicks;
        public double FallTicks, AirJumpsUsed;

        // Puts it there, with no path from where it was. It keeps its velocity.
        internal void Place(double x, double y)
        {
            X = PreviousX = x;
            Y = PreviousY = FallFromY = y;
            Grounded = WallSliding = OnHazard = OffMap = false;
            CoyoteTicks = FallTicks = 0;
        }

        internal void PlaceAtRest(double x, double y)
        {
            Place(x, y);
            EndMoves();
            RestoreMoves();
            Vx = Vy = 0;
            Thrown = false;
        }

        // Ends whatever decides its velocity, for something else to set that.
        internal void EndMoves()
        {
            Jumping = Climbing = Sprung = false;
            DashTicks = WallJumpTicks = 0;
        }

        // Gives back the air jumps and the dash, as landing does.
        internal void RestoreMoves()
        {
            AirJumpsUsed = 0;
            DashUsed = false;
        }
    }

    public struct BodyInput
    {
        /// <summary>From -1, left, to 1.</summary>
        public double Move;
        /// <summary>From -1, up, to 1. Climbs a ladder or, top-down, walks.</summary>
        public double MoveY;
        /// <summary>Whether each is held. Drop falls through one-way tiles.</summary>
        public bool Jump, Drop, Dash;
    }

    /// <summary>A fall, measured from its highest point.</summary>
    public struct Landing
    {
        public double Height, TimeMs;
    }
}

namespace Framefall.Detail
{
    using static Framefall.Detail.Numbers;

    static class Ticks
    {
        public const double TicksPerSecond = 120;
        public const double TickSeconds = 1 / TicksPerSecond;

        public static double TicksIn(double durationMs) => Round(durationMs * TicksPerSecond / 1000);

        // A stick's tilt, held to what a stick can do.
        public static double Tilt(double value) => Min(Max(value, -1), 1);
    }
}
