// What an attachment or an effect shows, and where. A port of shared/adapters/mount.ts.

namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    // One frame of a sprite.
    readonly struct Shown
    {
        public readonly AnimationData Animation;
        public readonly DirectionData Direction;
        public readonly int Frame;

        public Shown(AnimationData animation, DirectionData direction, int frame)
        {
            Animation = animation;
            Direction = direction;
            Frame = frame;
        }

        public Shown(SpriteAnimator animator) : this(animator.Animation, animator.Direction, animator.Frame) { }

        public PoseData Pose => Direction.Frames[Math.Min(Frame, Direction.Frames.Length - 1)];

        public SocketData Socket(string name)
        {
            foreach (var socket in Pose.Sockets)
                if (socket.Name == name) return socket;
            return null;
        }
    }

    static class Mounting
    {
        // A direction is looked up on every frame, which must not allocate.
        static readonly Dictionary<string, string> Folded = new();

        public static AnimationData AnimationNamed(SpriteData sprite, string name) => Find(sprite.Animations, name, each => each.Name);

        public static bool IsSameName(string one, string other) => Fold(one) == Fold(other);

        // An attachment's frame for each of its holder's, if it has one for each frame or else for each drawing. The parts
        // of a frame that was split are one drawing.
        public static int[] StepsOf(AnimationData attached, AnimationData held)
        {
            int length = attached.Durations.Length, drawing = -1;
            var frames = Enumerable.Range(0, held.Durations.Length).ToArray();
            if (length == frames.Length) return frames;
            bool IsRedrawn(int frame) =>
                held.Directions.Any(each => each.Frames.ElementAtOrDefault(frame)?.Image != each.Frames.ElementAtOrDefault(frame - 1)?.Image);
            var drawings = Array.ConvertAll(frames, frame => IsRedrawn(frame) ? ++drawing : drawing);
            return length > 1 && length == drawing + 1 ? drawings : null;
        }

        // Its own view from the holder's direction, if it has one of that name. Otherwise its plain one, which is turned.
        public static DirectionData MountedDirection(AnimationData animation, Shown holder) =>
            Find(animation.Directions, holder.Direction.Name, each => each.Name) ?? PlainDirection(animation);

        // From the space of what is mounted to its holder's. Without a socket, it stands upright on the pivot.
        public static Placement MountOf(Shown mounted, Shown holder, SocketData socket)
        {
            bool isFlipped = holder.Pose.FlipX;
            // A view that was drawn for this direction is mirrored already.
            bool mirrors = isFlipped && mounted.Direction == PlainDirection(mounted.Animation);
            if (socket == null) return new Placement(isMirrored: mirrors);
            double drawnAngle = mounted.Direction.Angle ?? (isFlipped && !mirrors ? 180 : 0);
            return new Placement(socket.X, socket.Y, socket.Angle - (mirrors ? 180 - drawnAngle : drawnAngle), mirrors);
        }

        static DirectionData PlainDirection(AnimationData animation) =>
            Array.Find(animation.Directions, each => each.Angle == 0) ?? animation.Directions[0];

        static T Find<T>(T[] items, string name, Func<T, string> nameOf) where T : class
        {
            foreach (var item in items)
                if (nameOf(item) == name) return item;
            foreach (var item in items)
                if (IsSameName(nameOf(item), name)) return item;
            return null;
        }

        static string Fold(string name) => Folded.TryGetValue(name, out string folded) ? folded : Folded[name] = new FoldedName(name).Folded;
    }
}
