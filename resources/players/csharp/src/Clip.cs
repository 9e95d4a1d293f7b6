namespace Framefall.Detail
{
    using System;
    using System.Linq;

    // One visit to a frame. A ping-pong pass visits its inner frames twice.
    sealed class Step
    {
        public int Index, Frame;
        public double StartMs, DurationMs;
        // The indexes of the frame's notifies and of the ranges that cover it.
        public int[] Cues;
        // Null at the end of the pass.
        public Step Next;
    }

    // An animation laid out for playing.
    sealed class Clip
    {
        // A boundary this near counts as reached.
        public const double ToleranceMs = 1e-6;

        static readonly string[] Modes = { "once", "loop", "pingpong" };

        public readonly AnimationData Animation;
        public readonly bool Once, PingPong;
        public readonly Step First;
        public readonly double PassMs;
        public readonly NameTable<DirectionData> Directions = new NameTable<DirectionData>("direction");

        public Clip(AnimationData animation)
        {
            Animation = animation;
            Once = animation.Mode == "once";
            PingPong = animation.Mode == "pingpong";
            CheckAnimation();
            foreach (var direction in animation.Directions) Directions.Add(direction.Name, direction);

            var frames = Enumerable.Range(0, animation.Durations.Length).ToList();
            if (animation.Reverse) frames.Reverse();
            if (PingPong) frames.AddRange(frames.Skip(1).Reverse().Skip(1).ToList());
            Step last = null;
            foreach (int frame in frames)
            {
                var cues = Enumerable.Range(0, animation.Notifies.Length).Where(cue => animation.Notifies[cue].Covers(frame));
                var step = new Step { Index = last?.Index + 1 ?? 0, Frame = frame, StartMs = PassMs, DurationMs = animation.Durations[frame], Cues = cues.ToArray() };
                PassMs += step.DurationMs;
                if (last == null) First = step;
                else last.Next = step;
                last = step;
            }
        }

        // The last one, for any time past the end.
        public Step StepAt(double timeMs)
        {
            var step = First;
            while (step.Next != null && step.Next.StartMs <= timeMs + ToleranceMs) step = step.Next;
            return step;
        }

        void CheckAnimation()
        {
            string name = Animation.Name;
            if (!Modes.Contains(Animation.Mode)) throw Check.Unknown("mode", Animation.Mode, Modes);
            Check.AtLeast($"The speed of \"{name}\"", Animation.Speed, 0);
            foreach (var notify in Animation.Notifies)
            {
                CheckFrame(notify, "frame", notify.Frame, 0);
                if (notify.LastFrame.HasValue) CheckFrame(notify, "lastFrame", notify.LastFrame.Value, notify.Frame);
            }
            for (int frame = 0; frame < Animation.Durations.Length; frame++)
            {
                double durationMs = Animation.Durations[frame];
                if (Math.Abs(durationMs - 1) < ToleranceMs) continue;
                Check.AtLeast($"The duration of \"{name}\" frame {frame}", durationMs, 1);
            }
            if (Animation.Durations.Length == 0) throw Check.Error($"\"{name}\" has 0 frames. It must have at least 1.");
        }

        void CheckFrame(NotifyData notify, string field, int frame, int least)
        {
            int last = Animation.Durations.Length - 1;
            if (frame >= least && frame <= last) return;
            throw Check.Error(
                $"The {field} of notify \"{notify.Name}\" in \"{Animation.Name}\" is {frame}. It must be from {least} to {last}.");
        }
    }
}
