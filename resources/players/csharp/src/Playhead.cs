namespace Framefall
{
    using System;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    /// <summary>Starting is between Play and the update that enters the first frame.</summary>
    public enum PlayheadState { Stopped, Starting, Running, Ended }

    // The half of an animator that keeps time and fires events.
    public sealed partial class SpriteAnimator
    {
        const int MaxJumpsAtOneInstant = 1000;
        const int NoFrame = -1;

        // Called on entering a frame, before any listener.
        internal Action OnEnter;

        readonly Channel<NotifyData> notified, rangeStarted, rangeEnded;
        readonly Channel<int> frameEntered;
        readonly Channel<AnimationData> passEnded;
        // By a notify's index.
        readonly bool[] isOpen;
        Clip clip;
        Step step;
        PlayheadState state;
        double speed = 1;
        // Just under zero after a boundary that was reached by tolerance, so that the tolerance never adds up.
        double intoStepMs;
        // Calls of Play, Stop and Seek. Whatever fires several events notes this first, and gives up when it changes.
        long moves;
        // Calls of Play and Stop.
        long cuts;
        int jumpsAtThisInstant;
        // Decides what plays next, at the moments when a graph is tested. It is told whether a pass has just ended.
        Listener<bool> director;

        // At one instant, events come in the order of these five, notifies and range starts together.
        public event Listener<NotifyData> RangeEnded { add { rangeEnded.Add(value); } remove { rangeEnded.Remove(value); } }
        public event Listener<AnimationData> PassEnded { add { passEnded.Add(value); } remove { passEnded.Remove(value); } }
        public event Listener<int> FrameEntered { add { frameEntered.Add(value); } remove { frameEntered.Remove(value); } }
        public event Listener<NotifyData> Notified { add { notified.Add(value); } remove { notified.Remove(value); } }
        public event Listener<NotifyData> RangeStarted { add { rangeStarted.Add(value); } remove { rangeStarted.Remove(value); } }

        /// <summary>Time stands still while this is set.</summary>
        public bool Paused { get; set; }

        /// <summary>How far the last update's frames have moved their owner. In a listener, how far up to its moment.</summary>
        public double MotionX { get; private set; }

        public double MotionY { get; private set; }

        public double Speed
        {
            get { return speed; }
            set { speed = Check.AtLeast("The speed", value, 0); }
        }

        /// <summary>The one that shows. Before any Play, that is the sprite's first, standing still.</summary>
        public AnimationData Animation => clip.Animation;

        public int Frame => step.Frame;

        public bool Ended => state == PlayheadState.Ended;

        /// <summary>The time within the pass, as <see cref="Seek"/> takes it. No speed scales it.</summary>
        public double TimeMs => Ended ? PassMs : step.StartMs + Max(intoStepMs, 0);

        /// <summary>The length of one pass: there and back, for a ping-pong.</summary>
        public double PassMs => clip.PassMs;

        // Goes up whenever an animation is cut into.
        internal long Plays => cuts;

        double Rate => Paused ? 0 : Animation.Speed * speed;

        public bool IsRangeOpen(string name)
        {
            var notifies = Animation.Notifies;
            for (int cue = 0; cue < notifies.Length; cue++)
                if (isOpen[cue] && notifies[cue].Name == name) return true;
            return false;
        }

        /// <summary>Holds the frame that shows, and closes the open ranges.</summary>
        public void Stop()
        {
            if (CutIn() && !Ended) state = PlayheadState.Stopped;
            Dispatcher.Rethrow();
        }

        /// <summary>Moves within the pass, firing only range ends and starts. Past the end, "once" ends and the others wrap.</summary>
        public void Seek(double timeMs)
        {
            Check.AtLeast("The time", timeMs, 0);
            CountJump();
            long move = ++moves;
            FinishDelivery();
            if (move == moves) MoveTo(timeMs);
            Dispatcher.Rethrow();
        }

        internal override void ShortenPiece(Dispatcher outer)
        {
            if (state == PlayheadState.Starting) outer.PieceMs = 0;
            if (state == PlayheadState.Running) outer.PieceMs = Min(outer.PieceMs, (step.DurationMs - intoStepMs) / Rate);
        }

        internal override void Spend() => SpendDelta(false);

        internal void SpendDirected(Listener<bool> by, bool asksFirst)
        {
            director = by;
            SpendDelta(asksFirst);
            director = null;
        }

        void Start(Clip next, bool restart)
        {
            if (!restart && next == clip && state != PlayheadState.Stopped) return;
            CountJump();
            if (CutIn())
            {
                clip = next;
                step = next.First;
                intoStepMs = Dispatcher.InsideListener ? Min(intoStepMs, 0) : 0;
                state = PlayheadState.Starting;
            }
            Dispatcher.Rethrow();
        }

        void SpendDelta(bool asksFirst)
        {
            double deltaMs = Dispatcher.LateMs;
            jumpsAtThisInstant = 0;
            // What each addition rounds away is kept, or a long delta would drift from many short ones.
            double spentMs = 0, roundedAwayMs = 0;
            MotionX = MotionY = 0;
            if (asksFirst) Ask(false);

            while (state == PlayheadState.Starting || state == PlayheadState.Running)
            {
                if (state == PlayheadState.Starting)
                {
                    Enter(step);
                    continue;
                }
                double rate = Rate;
                double neededMs = step.DurationMs - intoStepMs;
                double availableMs = Dispatcher.LateMs * rate;
                bool staysInStep = rate == 0 || availableMs < neededMs - Clip.ToleranceMs;
                if (tables.HasMotion)
                {
                    double toMs = staysInStep ? Max(intoStepMs + availableMs, 0) : step.DurationMs;
                    Move((toMs - Max(intoStepMs, 0)) / step.DurationMs);
                }
                if (staysInStep)
                {
                    intoStepMs += availableMs;
                    break;
                }
                double costMs = Min(neededMs / rate, Dispatcher.LateMs);
                double sumMs = spentMs + costMs;
                roundedAwayMs += costMs - (sumMs - spentMs);
                spentMs = sumMs;
                Dispatcher.LateMs = Max(deltaMs - spentMs - roundedAwayMs, 0);
                intoStepMs = Min(availableMs - neededMs, 0);
                Leave();
            }
            Dispatcher.LateMs = 0;
        }

        // As a listener, so that what it plays takes over the time that is left.
        void Ask(bool isAtEnd)
        {
            if (director != null) Dispatcher.Call(director, isAtEnd || Ended);
        }

        void Enter(Step entered)
        {
            long move = moves;
            state = PlayheadState.Running;
            step = entered;
            OnEnter?.Invoke();
            frameEntered.Emit(entered.Frame);
            foreach (int cue in entered.Cues)
            {
                if (move != moves) return;
                var notify = Animation.Notifies[cue];
                if (notify.LastFrame.HasValue) OpenRange(cue);
                else notified.Emit(notify);
            }
            if (move == moves) Ask(false);
        }

        void Leave()
        {
            long move = moves;
            bool endsPass = step.Next == null;
            var next = step.Next ?? clip.First;
            if (jumpsAtThisInstant <= MaxJumpsAtOneInstant) jumpsAtThisInstant = 0;

            CloseRangesOutside(endsPass && !clip.PingPong ? NoFrame : next.Frame);
            if (endsPass && move == moves)
            {
                if (clip.Once) state = PlayheadState.Ended;
                passEnded.Emit(Animation);
                if (move == moves) Ask(true);
            }
            if (move == moves && !Ended) Enter(next);
        }

        void MoveTo(double timeMs)
        {
            long move = moves;
            double passes = Math.Floor((timeMs + Clip.ToleranceMs) / PassMs);
            bool ends = clip.Once && passes > 0;
            double inPassMs = ends ? PassMs : timeMs - passes * PassMs;
            var target = clip.StepAt(inPassMs);
            CloseRangesOutside(ends ? NoFrame : target.Frame);
            if (move != moves) return;

            // The first frame's notifies are still owed to a playhead that has not left it.
            bool stillStarting = state == PlayheadState.Starting && target == step && !ends;
            step = target;
            intoStepMs = inPassMs - target.StartMs;
            if (stillStarting || state == PlayheadState.Stopped) return;
            state = ends ? PlayheadState.Ended : PlayheadState.Running;
            foreach (int cue in target.Cues)
                if (!ends && move == moves && Animation.Notifies[cue].LastFrame.HasValue) OpenRange(cue);
        }

        // Closes every range. False if a listener called Play or Stop meanwhile: the later call wins.
        bool CutIn()
        {
            long cut = ++cuts;
            moves++;
            FinishDelivery();
            while (cut == cuts && Array.Exists(isOpen, open => open)) CloseRangesOutside(NoFrame);
            return cut == cuts;
        }

        void OpenRange(int cue)
        {
            if (isOpen[cue]) return;
            isOpen[cue] = true;
            rangeStarted.Emit(Animation.Notifies[cue]);
        }

        void CloseRangesOutside(int frame)
        {
            long move = moves;
            var notifies = Animation.Notifies;
            for (int cue = 0; cue < notifies.Length && move == moves; cue++)
            {
                if (!isOpen[cue] || notifies[cue].Covers(frame)) continue;
                isOpen[cue] = false;
                rangeEnded.Emit(notifies[cue]);
            }
        }

        // Before one listener moves the playhead the others hear the same event, on its own frame and in order.
        void FinishDelivery()
        {
            notified.FinishDelivery();
            rangeStarted.FinishDelivery();
            rangeEnded.FinishDelivery();
            frameEntered.FinishDelivery();
            passEnded.FinishDelivery();
        }

        void CountJump()
        {
            if (!Dispatcher.InsideListener) jumpsAtThisInstant = 0;
            if (++jumpsAtThisInstant <= MaxJumpsAtOneInstant) return;
            throw new InvalidOperationException(
                $"Listeners called Play() or Seek() over {MaxJumpsAtOneInstant} times with no time passing, " +
                $"last in \"{Animation.Name}\". A chain of animations must consume time.");
        }
    }
}
