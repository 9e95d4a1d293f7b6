// A port of shared/adapters/Rig.ts.

namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    // A sprite, with whatever an engine needs to draw it.
    interface IArt
    {
        SpriteData Data { get; }

        // The sprite that it calls by that name.
        IArt Find(string name);
    }

    // What a rig needs of an engine.
    interface IRigHost
    {
        void PlaySound(IArt holder, string sound, double lateMs);

        void StartEffect(Spawn spawn);
    }

    // An effect that is to start.
    sealed class Spawn
    {
        public IArt Art;
        public Shown First;
        // To the space that the rig stands in.
        public Placement Placement;
        public bool IsBehind;
        public double LateMs;
        public string[] Lineage;
    }

    // One picture to draw, placed by its pivot.
    struct Layer
    {
        public IArt Art;
        public PoseData Pose;
        public Placement Placement;
    }

    // A sprite with its attachments, sounds and effects.
    sealed class Rig
    {
        public readonly IRigHost Host;
        // Where it stands at this moment.
        public readonly Func<Placement> Place;
        // The sprites that hold it and the effects that led to it. None comes twice, so that a cycle ends.
        public readonly string[] Lineage;

        readonly IArt art;
        readonly Func<Shown> show;
        readonly List<AttachedSprite> attachments = new();

        // Plays what that animator's frames and notifies call for.
        public Rig(IArt art, SpriteAnimator animator, Func<Shown> show, IRigHost host, Func<Placement> place, string[] lineage)
        {
            this.art = art;
            this.show = show;
            Host = host;
            Place = place;
            Lineage = lineage;
            foreach (var data in art.Data.Attachments)
            {
                var held = art.Find(data.Sprite);
                if (held.Data.Animations.Length > 0 && !lineage.Contains(held.Data.Name)) attachments.Add(new AttachedSprite(data, held, this));
            }
            long plays = animator.Plays;
            animator.FrameEntered += (_, lateMs) =>
            {
                bool isStart = plays != animator.Plays;
                plays = animator.Plays;
                EnterFrame(isStart, lateMs);
            };
            animator.Notified += Fire;
            animator.RangeStarted += Fire;
        }

        public Shown Shown => show();

        // After its animator has been updated, with the time that has passed for it.
        public void Update(double playedMs)
        {
            foreach (var attachment in attachments) attachment.Update(playedMs);
        }

        // Adds them bottom first, and returns the index of its own picture.
        public int AddLayers(List<Layer> layers, Placement placement)
        {
            AddAttached(layers, placement, isBehind: true);
            int own = layers.Count;
            layers.Add(new Layer { Art = art, Pose = Shown.Pose, Placement = placement });
            AddAttached(layers, placement, isBehind: false);
            return own;
        }

        public void EnterFrame(bool isStart, double lateMs)
        {
            foreach (var attachment in attachments) attachment.FollowHolder(isStart, lateMs);
        }

        public void Fire(NotifyData notify, double lateMs)
        {
            if (notify.Sound != null) Host.PlaySound(art, notify.Sound, lateMs);
            if (notify.Effect == null) return;
            var played = art.Find(notify.Effect.Sprite);
            var animation = Mounting.AnimationNamed(played.Data, notify.Effect.Animation);
            // At a speed of 0 it would never end.
            if (animation == null || animation.Speed == 0) return;
            string key = $"{played.Data.Name}/{animation.Name}";
            if (Lineage.Contains(key)) return;
            var first = new Shown(animation, Mounting.MountedDirection(animation, Shown), 0);
            var socket = Shown.Socket(notify.Effect.Socket);
            Host.StartEffect(new Spawn
            {
                Art = played,
                First = first,
                Placement = Place().Holding(Mounting.MountOf(first, Shown, socket)),
                IsBehind = socket?.Behind ?? false,
                LateMs = lateMs,
                Lineage = Lineage.Append(key).ToArray(),
            });
        }

        void AddAttached(List<Layer> layers, Placement placement, bool isBehind)
        {
            foreach (var attachment in attachments)
                if (attachment.Socket?.Behind == isBehind) attachment.Rig.AddLayers(layers, placement.Holding(attachment.Mount));
        }
    }

    // In step, when its animation has the name of its holder's and a frame for each of its frames or drawings, it goes along
    // with the holder. Otherwise it keeps its own time and, whatever its mode, plays over and over.
    sealed class AttachedSprite : IRigHost
    {
        public readonly Rig Rig;

        readonly AttachmentData data;
        readonly Rig holder;
        readonly SpriteAnimator animator;
        AnimationData held;
        bool isNamesake;
        // While it is in step: its own frame for each of the holder's.
        int[] steps;
        int enteredFrame = -1;
        // When it has started within the holder's update: how much of that was left.
        double leftMs = double.PositiveInfinity;

        public AttachedSprite(AttachmentData data, IArt art, Rig holder)
        {
            this.data = data;
            this.holder = holder;
            animator = new SpriteAnimator(art.Data);
            Rig = new Rig(art, animator, Show, this, () => holder.Place().Holding(Mount), holder.Lineage.Append(art.Data.Name).ToArray());
            animator.PassEnded += (ended, _) =>
            {
                if (ended.Mode == "once") animator.Play(ended.Name);
            };
        }

        public SocketData Socket => holder.Shown.Socket(data.Socket);

        public Placement Mount => Socket == null ? default : Mounting.MountOf(Show(), holder.Shown, Socket);

        // Off its socket, it is neither seen nor heard.
        public void PlaySound(IArt art, string sound, double lateMs)
        {
            if (Socket != null) holder.Host.PlaySound(art, sound, lateMs);
        }

        public void StartEffect(Spawn spawn)
        {
            if (Socket == null) return;
            spawn.IsBehind |= Socket.Behind;
            holder.Host.StartEffect(spawn);
        }

        public void FollowHolder(bool isStart, double lateMs)
        {
            if (Choose() || (isStart && isNamesake))
            {
                animator.Play(animator.Animation.Name);
                leftMs = lateMs;
            }
            int frame = Show().Frame, left = enteredFrame;
            bool isSameDrawing = !isStart && frame == left && animator.Animation.Durations.Length > 1;
            enteredFrame = frame;
            if (steps == null || isSameDrawing) return;
            Rig.EnterFrame(isStart, lateMs);
            bool isNewPass = isStart || (held.Mode == "loop" && holder.Shown.Frame == (held.Reverse ? held.Durations.Length - 1 : 0));
            foreach (var notify in animator.Animation.Notifies)
            {
                bool isOpen = !isNewPass && notify.LastFrame.HasValue && notify.Covers(left);
                if (notify.Covers(frame) && !isOpen) Rig.Fire(notify, lateMs);
            }
        }

        public void Update(double playedMs)
        {
            Choose();
            if (steps == null) animator.Update(Math.Min(playedMs, leftMs));
            leftMs = double.PositiveInfinity;
            Rig.Update(playedMs);
        }

        Shown Show()
        {
            Choose();
            var animation = animator.Animation;
            return new Shown(animation, Mounting.MountedDirection(animation, holder.Shown), steps?[holder.Shown.Frame] ?? animator.Frame);
        }

        // Whether the holder's animation has made it play another of its own.
        bool Choose()
        {
            if (holder.Shown.Animation == held) return false;
            var before = held == null ? null : animator.Animation;
            held = holder.Shown.Animation;
            var chosen = Mounting.AnimationNamed(animator.Sprite, data.Animation ?? held.Name) ?? animator.Sprite.Animations[0];
            isNamesake = Mounting.IsSameName(chosen.Name, held.Name);
            steps = isNamesake ? Mounting.StepsOf(chosen, held) : null;
            if (chosen == before) return false;
            animator.Play(chosen.Name);
            return true;
        }
    }
}
