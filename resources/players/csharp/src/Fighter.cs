namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    /// <summary>The name of a swing that is going on, with the index of a fighter that it has hit.</summary>
    public struct Strike
    {
        public string Swing;
        public int Target;
    }

    /// <summary>It has either <see cref="Animator"/> or <see cref="Graph"/>.</summary>
    public sealed class FighterSnapshot
    {
        public AnimatorSnapshot Animator;
        public GraphSnapshot Graph;
        public Offset Place;
        public BodySnapshot Body;
        public double StopMs, StunMs;
        public Strike[] Struck;
        public bool IsCutInto;
    }

    /// <summary>One of an arena's players, with its place and what hits have done to it.</summary>
    public sealed class Fighter
    {
        // Sums of motion differ by less than this, however time is cut.
        const double GrazePx = 1e-6;

        /// <summary>For its body, if it has one.</summary>
        public BodyInput Input;
        /// <summary>How much hit-stop is left. Its animation and its body stand still meanwhile, but its triggers run out.</summary>
        public double StopMs;
        /// <summary>How much stun is left. It runs out after the hit-stop.</summary>
        public double StunMs;
        /// <summary>How much hit-stop it has stood through in all, for what keeps time beside it.</summary>
        public double StoppedMs;

        // The frames that it has entered since hits were last tested.
        readonly List<BoxData[]> enteredBoxes = new List<BoxData[]>();
        readonly List<bool> enteredByPlay = new List<bool>();
        readonly List<Strike> struck = new List<Strike>();
        Offset place;
        long plays;

        internal Fighter(SpritePlayer player, Offset place, Body body, string team)
        {
            Player = player;
            this.place = place;
            Body = body;
            Team = team;
            plays = Animator.Plays;
        }

        public SpritePlayer Player { get; }

        public SpriteAnimator Animator => Player.Played;

        /// <summary>Null if it has none.</summary>
        public Body Body { get; }

        /// <summary>Those of one team do not hit each other. Null is no team.</summary>
        public string Team { get; }

        /// <summary>Where its pivot is, which its frames' motion changes. That is its body's place, if it has one.</summary>
        public Offset Place
        {
            get { return Body == null ? place : new Offset(Body.X, Body.Y); }
            set
            {
                place = value;
                if (Body == null) return;
                Body.X = value.X;
                Body.Y = value.Y;
            }
        }

        internal int EnteredCount => enteredBoxes.Count;

        /// <summary>Whether two boxes share any area, each measured from its own pivot. To touch is not enough.</summary>
        public static bool Overlaps(BoxData one, Offset at, BoxData other, Offset otherAt)
        {
            double dx = otherAt.X + other.X - (at.X + one.X);
            double dy = otherAt.Y + other.Y - (at.Y + one.Y);
            return dx < one.Width - GrazePx && -dx < other.Width - GrazePx && dy < one.Height - GrazePx && -dy < other.Height - GrazePx;
        }

        // Ends the piece where anything about it changes but its place.
        internal void ShortenPiece(Dispatcher outer)
        {
            double longestMs = outer.PieceMs;
            Player.ShortenPiece(outer);
            // In a hit-stop no frame ends, but an input is still taken at once.
            if (StopMs > 0 && outer.PieceMs > 0) outer.PieceMs = Min(longestMs, StopMs);
            else Body?.ShortenPiece(outer);
        }

        internal void NoteFrame()
        {
            enteredBoxes.Add(Animator.Boxes);
            enteredByPlay.Add(Animator.Plays != plays);
            plays = Animator.Plays;
        }

        internal void Advance(Dispatcher outer)
        {
            double pieceMs = outer.PieceMs;
            if (StopMs > 0)
            {
                bool paused = Animator.Paused;
                Animator.Paused = true;
                Player.SpendPiece(outer);
                Animator.Paused = paused;
                StoppedMs += pieceMs;
                Animator.StoppedMs += pieceMs;
                StopMs = StopMs - pieceMs < Clip.ToleranceMs ? 0 : StopMs - pieceMs;
                return;
            }
            StunMs = StunMs - pieceMs < Clip.ToleranceMs ? 0 : StunMs - pieceMs;
            if (Body != null)
            {
                Body.Dispatcher.BeginPiece(outer);
                Body.Spend(Input, Player);
                Body.Dispatcher.EndPiece(outer);
            }
            else
            {
                Player.SpendPiece(outer);
                place.X += Animator.MotionX;
                place.Y += Animator.MotionY;
            }
        }

        // Ends the swings that one of the entered frames breaks, and gives that frame's boxes.
        internal BoxData[] Enter(int entry)
        {
            var boxes = enteredBoxes[entry];
            for (int at = struck.Count - 1; at >= 0; at--)
                if (enteredByPlay[entry] || !HasHitBox(boxes, struck[at].Swing)) struck.RemoveAt(at);
            return boxes;
        }

        internal void ForgetEntries()
        {
            enteredBoxes.Clear();
            enteredByPlay.Clear();
        }

        // False if that swing has hit that fighter already.
        internal bool Strike(string swing, int target)
        {
            foreach (var each in struck)
                if (each.Swing == swing && each.Target == target) return false;
            struck.Add(new Strike { Swing = swing, Target = target });
            return true;
        }

        // The fighters after that one have moved up.
        internal void ForgetFighter(int removed)
        {
            struck.RemoveAll(each => each.Target == removed);
            for (int at = 0; at < struck.Count; at++)
                if (struck[at].Target > removed) struck[at] = new Strike { Swing = struck[at].Swing, Target = struck[at].Target - 1 };
        }

        internal FighterSnapshot Save() => new FighterSnapshot
        {
            Animator = (Player as SpriteAnimator)?.Save(),
            Graph = (Player as AnimationGraph)?.Save(),
            Place = Place,
            Body = Body?.Save(),
            StopMs = StopMs,
            StunMs = StunMs,
            Struck = struck.ToArray(),
            IsCutInto = plays != Animator.Plays,
        };

        internal void Restore(FighterSnapshot snapshot)
        {
            if (Player == Animator) Animator.Restore(snapshot.Animator ?? snapshot.Graph.Animator);
            else if (snapshot.Graph != null) ((AnimationGraph)Player).Restore(snapshot.Graph);
            else throw new ArgumentException("The state is of a fighter without a graph.");
            if (Body == null) place = snapshot.Place;
            else if (snapshot.Body != null) Body.Restore(snapshot.Body);
            else throw new ArgumentException("The state is of a fighter without a body.");
            StopMs = snapshot.StopMs;
            StunMs = snapshot.StunMs;
            struck.Clear();
            struck.AddRange(snapshot.Struck);
            plays = Animator.Plays - (snapshot.IsCutInto ? 1 : 0);
            ForgetEntries();
        }

        static bool HasHitBox(BoxData[] boxes, string name)
        {
            foreach (var box in boxes)
                if (box.Role == "hit" && box.Name == name) return true;
            return false;
        }
    }
}
