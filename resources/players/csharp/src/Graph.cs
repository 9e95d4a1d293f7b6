namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    /// <summary>The names of two animations.</summary>
    public struct TransitionNames
    {
        public string From, To;
    }

    public sealed class GraphSnapshot
    {
        public AnimatorSnapshot Animator;
        /// <summary>False is 0, and true is 1.</summary>
        public Dictionary<string, double> Parameters;
        /// <summary>How much longer each of the fired ones lasts.</summary>
        public Dictionary<string, double> Triggers;
        /// <summary>The animations that have been entered in this instant, which lasts <see cref="InstantMs"/> longer.</summary>
        public string[] Entered;
        public double InstantMs;
        public bool HasInput;
    }

    /// <summary>Plays an animator by its sprite's transitions. Update it in place of the animator.</summary>
    public sealed class AnimationGraph : SpritePlayer
    {
        readonly GraphRules rules;
        readonly Channel<TransitionNames> transitioned;
        readonly Listener<bool> test;
        readonly double[] values;
        // By a trigger's index, when it runs out. Times count from the start of the update in progress, or of the next.
        readonly double[] expiries;
        // By a state's index, whether it has been entered in this instant.
        readonly bool[] entered;
        double instantEndsMs = Clip.ToleranceMs;
        double deltaMs;
        bool isUpdating, hasInput;

        /// <summary>Plays the graph's start.</summary>
        public AnimationGraph(SpriteAnimator animator) : base(animator.Dispatcher)
        {
            rules = GraphRules.Of(animator.Sprite);
            Animator = animator;
            transitioned = new Channel<TransitionNames>(Dispatcher);
            test = (isAtEnd, lateMs) => Test(isAtEnd);
            values = Array.ConvertAll(rules.Parameters, parameter => parameter.Initial);
            expiries = new double[rules.Triggers.Length];
            entered = new bool[rules.States.Count];
            entered[rules.Start.Index] = true;
            animator.Play(rules.Start.Animation.Name);
        }

        /// <summary>After the old animation's range ends, and before the new one's first frame.</summary>
        public event Listener<TransitionNames> Transitioned { add { transitioned.Add(value); } remove { transitioned.Remove(value); } }

        public SpriteAnimator Animator { get; }

        /// <summary>The last that was taken, which says why the animation is playing. Null before any.</summary>
        public TransitionData Transition { get; private set; }

        public double MotionX => Animator.MotionX;

        public double MotionY => Animator.MotionY;

        internal override SpriteAnimator Played => Animator;

        /// <summary>False is 0, and true is 1.</summary>
        public double Get(string name) => values[rules.ParameterNames.Get(name).Index];

        /// <summary>Setting the value that it has already is no input, so a game may set it on every frame.</summary>
        public void Set(string name, double value) => Set(name, value, false);

        public void Set(string name, bool value) => Set(name, value ? 1 : 0, true);

        /// <summary>It lasts for its buffer, or until a transition uses it up.</summary>
        public void Trigger(string name)
        {
            var trigger = rules.TriggerNames.Get(name);
            double nowMs = isUpdating ? deltaMs - Dispatcher.LateMs : 0;
            expiries[trigger.Index] = nowMs + Max(trigger.BufferMs - Clip.ToleranceMs, Clip.ToleranceMs);
            NoteInput();
        }

        /// <summary>With the animator's state in it.</summary>
        public GraphSnapshot Save() => new GraphSnapshot
        {
            Animator = Animator.Save(),
            Parameters = rules.Parameters.ToDictionary(each => each.Name, each => values[each.Index]),
            Triggers = rules.Triggers.Where(each => expiries[each.Index] > 0).ToDictionary(each => each.Name, each => expiries[each.Index]),
            Entered = rules.States.Values.Where(state => entered[state.Index]).Select(state => state.Animation.Name).ToArray(),
            InstantMs = instantEndsMs,
            HasInput = hasInput,
        };

        public void Restore(GraphSnapshot snapshot)
        {
            Animator.Restore(snapshot.Animator);
            foreach (var pair in snapshot.Parameters) Set(pair.Key, pair.Value, rules.ParameterNames.Get(pair.Key).IsFlag);
            Array.Clear(expiries, 0, expiries.Length);
            foreach (var pair in snapshot.Triggers) expiries[rules.TriggerNames.Get(pair.Key).Index] = pair.Value;
            Array.Clear(entered, 0, entered.Length);
            foreach (string name in snapshot.Entered) entered[rules.StateNames.Get(name).Index] = true;
            instantEndsMs = snapshot.InstantMs;
            hasInput = snapshot.HasInput;
            Transition = null;
        }

        internal override void ShortenPiece(Dispatcher outer)
        {
            if (hasInput) outer.PieceMs = 0;
            else Animator.ShortenPiece(outer);
        }

        internal override void Spend()
        {
            bool hadInput = hasInput;
            hasInput = false;
            isUpdating = true;
            deltaMs = Dispatcher.LateMs;
            Animator.SpendDirected(test, hadInput);
            isUpdating = false;
            for (int index = 0; index < expiries.Length; index++) expiries[index] = Max(expiries[index] - deltaMs, 0);
            instantEndsMs = Max(instantEndsMs - deltaMs, 0);
        }

        void Set(string name, double value, bool isFlag)
        {
            var parameter = rules.ParameterNames.Get(name);
            if (isFlag != parameter.IsFlag || double.IsNaN(value) || double.IsInfinity(value))
            {
                object given = isFlag ? (value != 0 ? "true" : "false") : (object)value;
                string allowed = parameter.IsFlag ? "true or false" : "a finite number";
                throw Check.Error($"The parameter \"{name}\" is set to {given}. It must be {allowed}.");
            }
            if (values[parameter.Index] == value) return;
            values[parameter.Index] = value;
            NoteInput();
        }

        // What a listener sets waits for the next test, and ends no instant: a cycle of them would never stop.
        void NoteInput()
        {
            if (isUpdating) return;
            hasInput = true;
            instantEndsMs = 0;
        }

        void Test(bool isAtEnd)
        {
            double nowMs = deltaMs - Dispatcher.LateMs;
            if (nowMs >= instantEndsMs)
            {
                Array.Clear(entered, 0, entered.Length);
                instantEndsMs = nowMs + Clip.ToleranceMs;
            }
            foreach (var exit in rules.States[Animator.Animation].Exits)
            {
                if ((exit.Trigger != null && nowMs >= expiries[exit.Trigger.Index]) || !Allows(exit, isAtEnd)) continue;
                Take(exit);
                return;
            }
        }

        bool Allows(GraphRules.Exit exit, bool isAtEnd)
        {
            if (entered[exit.To.Index] || (exit.Transition.AtEnd && !isAtEnd)) return false;
            if (exit.Transition.During != null && !Animator.IsRangeOpen(exit.Transition.During)) return false;
            foreach (var condition in exit.When)
                if (!condition.Holds(values)) return false;
            return true;
        }

        void Take(GraphRules.Exit exit)
        {
            var names = new TransitionNames { From = Animator.Animation.Name, To = exit.To.Animation.Name };
            if (exit.Trigger != null) expiries[exit.Trigger.Index] = 0;
            entered[exit.To.Index] = true;
            Animator.Play(names.To);
            // A listener to a range's end may have played something else, and the later call wins.
            if (Animator.Animation != exit.To.Animation) return;
            Transition = exit.Transition;
            transitioned.Emit(names);
        }
    }
}
