namespace Framefall
{
    using System;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Ticks;

    public sealed class BodySnapshot
    {
        public BodyState State;
        /// <summary>What its player has moved since the last tick.</summary>
        public double[] Motion;
        public double CarriedUnits;
    }

    /// <summary>A box that runs, jumps and falls in fixed, swept ticks, so that it moves the same at any frame rate.</summary>
    public sealed class Body
    {
        // Time is counted in thousandths of a tick, of which a whole number of milliseconds is a whole number.
        const double UnitsPerTick = 1000;
        const double UnitsPerMs = TicksPerSecond;
        // A tick's motion is rounded, or the noise of how its time was cut could decide whether the body clears a corner.
        const double MotionStepsPerPixel = 1e9;

        internal readonly Dispatcher Dispatcher = new Dispatcher();
        internal BodyState State = new BodyState { FacingX = 1 };
        // What it keeps time for: a tick in a map, or one among the objects of a playthrough.
        internal Func<BodyInput, Offset, Landing?> Physics;

        readonly Channel<Landing> landed;
        readonly Channel<Offset> hazardTouched, fellOff;
        readonly Channel<Body> ticked;
        Offset motion;
        double carriedUnits;

        /// <summary>X and y are the middle of the feet. The settings are copied.</summary>
        public Body(TileMap map, BodySettings settings = null, double x = 0, double y = 0) : this()
        {
            Settings = (settings ?? new BodySettings()).In(map.Cells);
            Physics = (input, moved) => BodyStep.Tick(ref State, map.Cells, Settings, input, moved);
            MoveTo(x, y);
        }

        internal Body()
        {
            landed = new Channel<Landing>(Dispatcher);
            hazardTouched = new Channel<Offset>(Dispatcher);
            fellOff = new Channel<Offset>(Dispatcher);
            ticked = new Channel<Body>(Dispatcher);
        }

        public event Listener<Landing> Landed { add { landed.Add(value); } remove { landed.Remove(value); } }
        /// <summary>It has come onto a hazard. The value is where its feet were at the end of that tick.</summary>
        public event Listener<Offset> HazardTouched { add { hazardTouched.Add(value); } remove { hazardTouched.Remove(value); } }
        /// <summary>It has left the map by the bottom or, top-down, by any side.</summary>
        public event Listener<Offset> FellOff { add { fellOff.Add(value); } remove { fellOff.Remove(value); } }
        /// <summary>After the tick's other events.</summary>
        public event Listener<Body> Ticked { add { ticked.Add(value); } remove { ticked.Remove(value); } }

        /// <summary>Do not change them. In a playthrough, they change with the room and with pickups.</summary>
        public BodySettings Settings { get; internal set; }

        /// <summary>The middle of the feet. Setting it moves the body by hand, keeping its velocity.</summary>
        public double X { get { return State.X; } set { State.Place(Check.Finite("x", value), Y); } }

        public double Y { get { return State.Y; } set { State.Place(X, Check.Finite("y", value)); } }

        /// <summary>Setting it throws the body, which keeps that speed until it is steered or lands.</summary>
        public double Vx
        {
            get { return State.Vx; }
            set
            {
                State.Vx = Check.Finite("vx", value);
                State.Thrown = true;
                State.Climbing = false;
                State.DashTicks = 0;
            }
        }

        /// <summary>It may be set above MaxFallSpeed, which limits only what gravity adds.</summary>
        public double Vy
        {
            get { return State.Vy; }
            set
            {
                State.Vy = Check.Finite("vy", value);
                State.EndMoves();
                State.Thrown |= Settings.TopDown;
            }
        }

        public bool Grounded => State.Grounded;

        public bool Climbing => State.Climbing;

        public bool Dashing => State.DashTicks > 0;

        public bool WallSliding => State.WallSliding;

        /// <summary>The last tick's path overlapped a hazard. An update may hold many ticks: the event misses none.</summary>
        public bool OnHazard => State.OnHazard;

        public bool OffMap => State.OffMap;

        /// <summary>It is held at a chunk that is not loaded.</summary>
        public bool Waiting => State.Waiting;

        /// <summary>Between the last two ticks, for smooth drawing.</summary>
        public double DrawX => Between(State.PreviousX, X);

        public double DrawY => Between(State.PreviousY, Y);

        /// <summary>How much of the next tick has passed, from 0 up to 1.</summary>
        public double TickShare => Max(carriedUnits, 0) / UnitsPerTick;

        /// <summary>Puts the body there at rest, with no path from where it was.</summary>
        public void MoveTo(double x, double y) => State.PlaceAtRest(Check.Finite("x", x), Check.Finite("y", y));

        /// <summary>With a player, it updates that too, tick by tick, and is moved by its frames' motion.</summary>
        public void Update(double deltaMs, BodyInput input = default(BodyInput), SpritePlayer player = null)
        {
            Dispatcher.BeginUpdate(deltaMs);
            Spend(input, player);
            Dispatcher.Rethrow();
        }

        /// <summary>For <see cref="Restore"/> on this body or another with the same map and settings.</summary>
        public BodySnapshot Save()
        {
            Dispatcher.RefuseInListener("Save");
            return new BodySnapshot { State = State, Motion = new[] { motion.X, motion.Y }, CarriedUnits = carriedUnits };
        }

        public void Restore(BodySnapshot snapshot)
        {
            Dispatcher.RefuseInListener("Restore");
            State = snapshot.State;
            motion = new Offset(snapshot.Motion[0], snapshot.Motion[1]);
            carriedUnits = snapshot.CarriedUnits;
        }

        internal void ShortenPiece(Dispatcher outer) => outer.PieceMs = Min(outer.PieceMs, (UnitsPerTick - carriedUnits) / UnitsPerMs);

        internal void Spend(BodyInput input, SpritePlayer player)
        {
            double leftMs = Dispatcher.LateMs;
            Check.Finite("move", input.Move);
            Check.Finite("moveY", input.MoveY);
            BodyStep.ReadKeys(ref State, input, Settings);

            double units = carriedUnits + leftMs * UnitsPerMs;
            double ticks = Math.Floor((units + Clip.ToleranceMs * UnitsPerMs) / UnitsPerTick);
            carriedUnits = units - ticks * UnitsPerTick;
            for (double done = 1; done <= ticks; done++)
            {
                Dispatcher.LateMs = Max(units - done * UnitsPerTick, 0) / UnitsPerMs;
                Dispatcher.PieceMs = Max(leftMs - Dispatcher.LateMs, 0);
                if (player != null) Play(player);
                leftMs = Dispatcher.LateMs;
                Tick(input);
            }
            Dispatcher.LateMs = 0;
            Dispatcher.PieceMs = leftMs;
            if (player != null) Play(player);
        }

        void Play(SpritePlayer player)
        {
            player.SpendPiece(Dispatcher);
            motion.X += player.Played.MotionX;
            motion.Y += player.Played.MotionY;
        }

        void Tick(BodyInput input)
        {
            bool wasOnHazard = OnHazard, wasOffMap = OffMap;
            State.PreviousX = X;
            State.PreviousY = Y;
            motion.X = Round(motion.X * MotionStepsPerPixel) / MotionStepsPerPixel;
            motion.Y = Round(motion.Y * MotionStepsPerPixel) / MotionStepsPerPixel;
            var landing = Physics(input, motion);
            motion = default(Offset);
            if (landing != null) landed.Emit(landing.Value);
            if (OnHazard && !wasOnHazard) hazardTouched.Emit(new Offset(X, Y));
            if (OffMap && !wasOffMap) fellOff.Emit(new Offset(X, Y));
            ticked.Emit(this);
        }

        double Between(double previous, double current) => previous + (current - previous) * Max(carriedUnits, 0) / UnitsPerTick;
    }
}
