namespace Framefall
{
    using System;
    using System.Linq;
    using Framefall.Detail;
    using static System.FormattableString;
    using static Framefall.Detail.Numbers;

    public sealed class AnimatorSnapshot
    {
        public string Animation;
        public PlayheadState State;
        /// <summary>Its place in the pass.</summary>
        public int Step;
        public double IntoStepMs, Speed;
        /// <summary>Indexes into the animation's notifies.</summary>
        public int[] OpenRanges;
        public double[] Motion;
        /// <summary>The one that was asked for, or null.</summary>
        public string Direction;
        public bool Paused, FlipX;
    }

    /// <summary>
    /// Plays a sprite's animations. The same elapsed time gives the same events, however it is cut into updates.
    /// A listener may call anything but Update, Save and Restore.
    /// </summary>
    public sealed partial class SpriteAnimator : SpritePlayer
    {
        readonly SpriteTables tables;
        FoldedName wantedDirection;

        /// <summary>Animators of one sprite object share its tables, so do not change it afterwards.</summary>
        public SpriteAnimator(SpriteData sprite) : base(new Dispatcher())
        {
            tables = SpriteTables.Of(sprite);
            clip = tables.FirstClip;
            step = clip.First;
            isOpen = new bool[tables.MostNotifies];
            notified = new Channel<NotifyData>(Dispatcher);
            rangeStarted = new Channel<NotifyData>(Dispatcher);
            rangeEnded = new Channel<NotifyData>(Dispatcher);
            frameEntered = new Channel<int>(Dispatcher);
            passEnded = new Channel<AnimationData>(Dispatcher);
        }

        // How much hit-stop it has stood through, in whatever arenas.
        internal double StoppedMs;

        public SpriteData Sprite => tables.Sprite;

        /// <summary>Mirrors <see cref="Boxes"/>, <see cref="Socket"/> and motion about the pivot.</summary>
        public bool FlipX { get; set; }

        /// <summary>The one that shows: the animation's first, where it lacks the one that was asked for.</summary>
        public DirectionData Direction
        {
            get
            {
                if (Animation.Directions.Length == 0) throw Missing("animation to show");
                return (wantedDirection == null ? null : clip.Directions.Find(wantedDirection)) ?? Animation.Directions[0];
            }
        }

        public PoseData Pose
        {
            get
            {
                var frames = Direction.Frames;
                if (frames.Length == 0) throw Missing($"frames in \"{Animation.Name}\"");
                return frames[Math.Min(Frame, frames.Length - 1)];
            }
        }

        public ImageData Image
        {
            get
            {
                int index = Pose.Image;
                if (index < 0 || index >= tables.Sprite.Images.Length) throw Missing(Invariant($"image {index}"));
                return tables.Sprite.Images[index];
            }
        }

        /// <summary>Measured from the pivot. The array is shared: do not change it.</summary>
        public BoxData[] Boxes => FacingPose.Boxes;

        internal override SpriteAnimator Played => this;

        PoseData FacingPose => FlipX ? tables.MirroredMarks[Pose] : Pose;

        /// <summary>Measured from the pivot. Null if this pose lacks it.</summary>
        public SocketData Socket(string name)
        {
            foreach (var socket in FacingPose.Sockets)
                if (socket.Name == name) return socket;
            return null;
        }

        /// <summary>
        /// Starts from the first frame, whose events fire in the next update. Without <paramref name="restart"/>,
        /// an animation that is already playing, or has ended, is left as it is.
        /// </summary>
        public void Play(string name, bool restart = true) => Start(tables.Clips.Get(name), restart);

        /// <summary>Keeps the frame and its time. Throws for a name that no animation of the sprite has.</summary>
        public void SetDirection(string name) => wantedDirection = tables.DirectionNames.Get(name);

        /// <summary>Picks the direction whose angle is nearest to this vector's. A zero vector changes nothing.</summary>
        public void Face(double dx, double dy)
        {
            if (dx == 0 && dy == 0) return;
            double degrees = Math.Atan2(dy, dx) * 180 / Math.PI;
            var nearest = NearestTo(degrees, Animation.Directions) ?? NearestTo(degrees, tables.Directions);
            if (nearest != null) SetDirection(nearest.Name);
        }

        /// <summary>For <see cref="Restore"/> on this animator or another of the same sprite.</summary>
        public AnimatorSnapshot Save()
        {
            Dispatcher.RefuseInListener("Save");
            return new AnimatorSnapshot
            {
                Animation = Animation.Name,
                State = state,
                Step = step.Index,
                IntoStepMs = intoStepMs,
                OpenRanges = Enumerable.Range(0, isOpen.Length).Where(cue => isOpen[cue]).ToArray(),
                Speed = speed,
                Paused = Paused,
                Motion = new[] { MotionX, MotionY },
                Direction = wantedDirection?.Exact,
                FlipX = FlipX,
            };
        }

        /// <summary>Fires nothing, not even for the ranges that it opens and closes.</summary>
        public void Restore(AnimatorSnapshot snapshot)
        {
            var wanted = snapshot.Direction == null ? null : tables.DirectionNames.Get(snapshot.Direction);
            var saved = snapshot.Animation == "" ? tables.FirstClip : tables.Clips.Get(snapshot.Animation);
            Dispatcher.RefuseInListener("Restore");
            var at = saved.First;
            while (at != null && at.Index != snapshot.Step) at = at.Next;
            if (at == null) throw Check.Error($"\"{snapshot.Animation}\" has no step {snapshot.Step}. The state is another sprite's.");
            Speed = snapshot.Speed;
            Paused = snapshot.Paused;
            MotionX = snapshot.Motion[0];
            MotionY = snapshot.Motion[1];
            clip = saved;
            step = at;
            state = snapshot.State;
            intoStepMs = snapshot.IntoStepMs;
            for (int cue = 0; cue < isOpen.Length; cue++)
                isOpen[cue] = cue < Animation.Notifies.Length && Array.IndexOf(snapshot.OpenRanges, cue) >= 0;
            wantedDirection = wanted;
            FlipX = snapshot.FlipX;
        }

        void Move(double playedShare)
        {
            var motion = Pose.Motion;
            if (motion == null) return;
            MotionX += motion[0] * (FlipX ? -playedShare : playedShare);
            MotionY += motion[1] * playedShare;
        }

        Exception Missing(string what) => Check.Error($"The sprite \"{tables.Sprite.Name}\" has no {what}.");

        static DirectionData NearestTo(double degrees, DirectionData[] directions)
        {
            DirectionData nearest = null;
            double smallestTurn = double.PositiveInfinity;
            foreach (var direction in directions)
            {
                if (!direction.Angle.HasValue) continue;
                double apart = Math.Abs(direction.Angle.Value - degrees) % 360;
                double turn = Min(apart, 360 - apart);
                if (turn < smallestTurn)
                {
                    nearest = direction;
                    smallestTurn = turn;
                }
            }
            return nearest;
        }
    }
}

namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    // What the animators of one sprite share.
    sealed class SpriteTables
    {
        static readonly ConditionalWeakTable<SpriteData, SpriteTables> Known = new ConditionalWeakTable<SpriteData, SpriteTables>();

        public readonly SpriteData Sprite;
        public readonly Clip FirstClip;
        public readonly int MostNotifies;
        public readonly bool HasMotion;
        public readonly NameTable<Clip> Clips = new NameTable<Clip>("animation");
        // Those of every animation.
        public readonly DirectionData[] Directions;
        public readonly NameTable<FoldedName> DirectionNames = new NameTable<FoldedName>("direction");
        public readonly Dictionary<PoseData, PoseData> MirroredMarks = new Dictionary<PoseData, PoseData>();

        public static SpriteTables Of(SpriteData sprite) => Known.GetValue(sprite, data => new SpriteTables(data));

        SpriteTables(SpriteData sprite)
        {
            Check.Format(sprite.Name, sprite.Format, sprite.Version, "framefall.sprite");
            Sprite = sprite;
            var clips = Array.ConvertAll(sprite.Animations, animation => new Clip(animation));
            FirstClip = clips.FirstOrDefault() ?? new Clip(new AnimationData { Durations = new[] { 1.0 } });
            foreach (var clip in clips)
            {
                Clips.Add(clip.Animation.Name, clip);
                MostNotifies = Math.Max(MostNotifies, clip.Animation.Notifies.Length);
            }
            Directions = sprite.Animations.SelectMany(animation => animation.Directions).ToArray();
            foreach (var direction in Directions) DirectionNames.Add(direction.Name, new FoldedName(direction.Name));
            foreach (var pose in Directions.SelectMany(direction => direction.Frames))
            {
                HasMotion |= pose.Motion != null;
                MirroredMarks[pose] = new PoseData
                {
                    Boxes = Array.ConvertAll(pose.Boxes, box => box.Mirrored()),
                    Sockets = Array.ConvertAll(pose.Sockets, socket => socket.Mirrored()),
                };
            }
        }
    }
}
