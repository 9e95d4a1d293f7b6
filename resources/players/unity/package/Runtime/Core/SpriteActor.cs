namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;

    // What a sprite or an effect does in any engine: it plays its graph and its rig, and is moved by its frames.
    sealed class SpriteActor
    {
        public readonly SpriteAnimator Animator;
        // Null if the sprite has no transitions, or is playing as an effect.
        public readonly AnimationGraph Graph;

        readonly Rig rig;
        readonly Action<Offset> move;
        // How much of this update's motion has been passed on.
        Offset moved;
        bool isUpdating;
        // The animator's, when the attachments were last updated.
        double stoppedMs;
        // Left (-1) or right (1), which is remembered while it faces straight up or down.
        int side = 1;

        // `move` is given its root motion, in pixels. An effect has a `lineage`.
        public SpriteActor(IArt art, IRigHost host, Action<Offset> move, string[] lineage = null)
        {
            this.move = move;
            Animator = new SpriteAnimator(art.Data);
            // Every instant of an update begins with one of these, so later listeners find it where it was at their moment.
            Animator.RangeEnded += (_, _) => CatchUp();
            Animator.PassEnded += (_, _) => CatchUp();
            Animator.FrameEntered += (_, _) => CatchUp();
            rig = new Rig(art, Animator, () => new Shown(Animator), host, () => Facing, lineage ?? new[] { art.Data.Name });
            if (lineage == null && art.Data.Graph != null) Graph = new AnimationGraph(Animator);
        }

        public SpritePlayer Player => (SpritePlayer)Graph ?? Animator;

        Placement Facing => new(isMirrored: Animator.FlipX);

        public void Update(double deltaMs)
        {
            // Before anything changes, since a refused update must not repeat the last one's motion.
            Animator.Dispatcher.RefuseInListener("Update");
            Check.Delta(deltaMs);
            moved = default;
            isUpdating = true;
            try
            {
                Player.Update(deltaMs);
            }
            finally
            {
                CatchUp();
                isUpdating = false;
                UpdateAttachments(deltaMs);
            }
        }

        // They stand still for as much of that time as an arena has held the animator in hit-stop.
        public void UpdateAttachments(double deltaMs)
        {
            double runMs = Math.Max(deltaMs - (Animator.StoppedMs - stoppedMs), 0);
            stoppedMs = Animator.StoppedMs;
            rig.Update(Animator.Paused ? 0 : runMs * Animator.Speed);
        }

        // Fills the list bottom first, and returns the index of its own picture.
        public int GetLayers(List<Layer> layers)
        {
            layers.Clear();
            return rig.AddLayers(layers, Facing);
        }

        // Takes the nearest direction, or the mirror image of one where that is nearer.
        public void Face(double x, double y, bool artFacesLeft)
        {
            if (x == 0 && y == 0) return;
            if (x != 0) side = Math.Sign(x);
            // Faces that way, and returns how close the nearest direction is. Higher is closer.
            double Aim(int mirror)
            {
                Animator.Face(mirror * x, y);
                if (Animator.Direction.Angle is not double angle) return mirror * side * (artFacesLeft ? -1 : 1);
                return mirror * x * Math.Cos(angle * Math.PI / 180) + y * Math.Sin(angle * Math.PI / 180);
            }
            Animator.FlipX = Aim(-1) > Aim(1) + 1e-9;
            if (Animator.FlipX) Animator.Face(-x, y);
        }

        void CatchUp()
        {
            var due = new Offset(Animator.MotionX - moved.X, Animator.MotionY - moved.Y);
            if (!isUpdating || (due.X == 0 && due.Y == 0)) return;
            moved = new Offset(Animator.MotionX, Animator.MotionY);
            move(due);
        }
    }
}
