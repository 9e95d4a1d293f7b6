namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Framefall.Detail;
    using UnityEngine;
    using UnityEngine.Events;

    /// <summary>What the notifies and ranges of one name do, as set in the Inspector.</summary>
    [Serializable]
    public sealed class NotifyEvents
    {
        public string name = "";
        [Tooltip("When the notify fires, or the range starts.")]
        public UnityEvent onFire = new();
        public UnityEvent onRangeEnd = new();
    }

    /// <summary>Plays an exported sprite on this object's SpriteRenderer, with its pivot at the object's position.</summary>
    [AddComponentMenu("Framefall/Framefall Sprite"), DisallowMultipleComponent, ExecuteAlways, RequireComponent(typeof(SpriteRenderer))]
    public sealed class FramefallSprite : MonoBehaviour
    {
        [SerializeField] FramefallSpriteAsset asset;
        [SerializeField, Delayed, Tooltip("If empty: the start of its transitions, or else its first.")] string startAnimation = "";
        [SerializeField, Delayed] string startDirection = "";
        [SerializeField] bool startFlipped;
        [Tooltip("For Face, where the directions have no angles.")]
        public bool artFacesLeft;
        [Tooltip("The frames' motion moves this object.")]
        public bool applyRootMotion = true;
        [Tooltip("Turn it off when a Body, a Playthrough or an Arena updates its Player.")]
        public bool keepsTime = true;
        public SoundSettings sounds = new();
        public List<NotifyEvents> notifies = new();
        [Tooltip("With the animation's name, when a pass ends.")]
        public UnityEvent<string> onEnd = new();

        SpriteActor actor;
        Puppet puppet;

        /// <summary>Another asset gets a new <see cref="Animator"/> at its own start, without the old one's C# listeners.</summary>
        public FramefallSpriteAsset Asset
        {
            get => asset;
            set
            {
                if (value == asset) return;
                Retire();
                actor = null;
                asset = value;
                startAnimation = startDirection = "";
            }
        }

        /// <summary>Has the events, the speed, the flip and the pose. It is ready as soon as there is an asset.</summary>
        public SpriteAnimator Animator => Actor.Animator;

        /// <summary>Null if the sprite has no transitions.</summary>
        public AnimationGraph Graph => Actor.Graph;

        /// <summary>For a Body, a Playthrough or an Arena to update, once <see cref="keepsTime"/> is off.</summary>
        public SpritePlayer Player => Actor.Player;

        public event Listener<NotifyData> Notified { add => Animator.Notified += value; remove => Animator.Notified -= value; }
        public event Listener<NotifyData> RangeStarted { add => Animator.RangeStarted += value; remove => Animator.RangeStarted -= value; }
        public event Listener<NotifyData> RangeEnded { add => Animator.RangeEnded += value; remove => Animator.RangeEnded -= value; }

        /// <summary>Mirrors the picture, the boxes, the sockets and the motion about the pivot.</summary>
        public bool FlipX { get => Animator.FlipX; set => Animator.FlipX = value; }

        // Made on first use, since another script's Awake may come before ours.
        SpriteActor Actor => actor ?? Begin();

        /// <summary>From its first frame. A UnityEvent can call this, <see cref="Trigger"/> and <see cref="SetDirection"/>.</summary>
        public void Play(string animationName) => Animator.Play(animationName);

        public void Trigger(string trigger) => (Graph ?? throw Check.Error($"{asset.name} has no transitions.")).Trigger(trigger);

        public void SetDirection(string direction) => Animator.SetDirection(direction);

        /// <summary>Takes the nearest direction, or the mirror image of one where that is nearer. y is up.</summary>
        public void Face(Vector2 way) => Actor.Face(way.x, -way.y, artFacesLeft);

        /// <summary>In the world, if the pose has it. Inside a listener, the pose is the event's own.</summary>
        public bool TryGetSocket(string socketName, out Vector3 position, out Vector3 direction)
        {
            position = direction = default;
            if (Animator.Socket(socketName) is not SocketData socket) return false;
            double radians = socket.Angle * Math.PI / 180;
            position = ToWorld(socket.X, socket.Y);
            direction = transform.TransformVector(new Vector3((float)Math.Cos(radians), (float)-Math.Sin(radians), 0)).normalized;
            return true;
        }

        /// <summary>One of the animator's boxes, in the world. One that is turned gives the upright one around it.</summary>
        public Rect WorldRect(BoxData box)
        {
            Vector3 center = ToWorld(box.X + box.Width / 2, box.Y + box.Height / 2);
            Vector3 across = transform.TransformVector(asset.ToUnits(box.Width, 0)), down = transform.TransformVector(asset.ToUnits(0, box.Height));
            float width = Math.Abs(across.x) + Math.Abs(down.x), height = Math.Abs(across.y) + Math.Abs(down.y);
            return new Rect(center.x - width / 2, center.y - height / 2, width, height);
        }

        void Update()
        {
            if (asset == null) return;
            if (!Application.IsPlaying(gameObject)) ShowStill();
            else if (keepsTime) Actor.Update(Time.deltaTime * 1000.0);
        }

        // After every script's Update, any of which may have played or turned it.
        void LateUpdate()
        {
            if (asset == null || !Application.IsPlaying(gameObject)) return;
            var shown = Actor;
            if (!keepsTime) shown.UpdateAttachments(Time.deltaTime * 1000.0);
            puppet.Show(shown);
        }

        void OnDestroy() => Retire();

        SpriteActor Begin()
        {
            if (asset == null) throw new InvalidOperationException($"The Framefall Sprite of \"{name}\" has no asset.");
            puppet = new Puppet(GetComponent<SpriteRenderer>(), asset, sounds);
            actor = new SpriteActor(asset, puppet, pixels =>
            {
                if (applyRootMotion) puppet.Move(pixels);
            });
            Animator.Notified += (notify, _) => Invoke(notify, events => events.onFire);
            Animator.RangeStarted += (range, _) => Invoke(range, events => events.onFire);
            Animator.RangeEnded += (range, _) => Invoke(range, events => events.onRangeEnd);
            Animator.PassEnded += (ended, _) => onEnd.Invoke(ended.Name);
            ReportUnknownNotifies();
            PlayStart(Animator);
            return actor;
        }

        void PlayStart(SpriteAnimator animator)
        {
            animator.FlipX = startFlipped;
            animator.Play(startAnimation != "" ? startAnimation : asset.Data.Graph?.Start ?? animator.Animation.Name);
            if (startDirection != "") animator.SetDirection(startDirection);
        }

        // In edit mode, where it must add nothing to the scene.
        void ShowStill()
        {
            var still = new SpriteAnimator(asset.Data);
            PlayStart(still);
            var shows = GetComponent<SpriteRenderer>();
            shows.sprite = asset.PictureOf(still.Pose);
            shows.flipX = still.Pose.FlipX != still.FlipX;
            actor = null;
        }

        void Invoke(NotifyData notify, Func<NotifyEvents, UnityEvent> pick)
        {
            for (int index = 0; index < notifies.Count; index++)
                if (notifies[index].name == notify.Name) pick(notifies[index]).Invoke();
        }

        // Or a notify that was renamed would be lost in silence.
        void ReportUnknownNotifies()
        {
            var known = asset.Data.Animations.SelectMany(each => each.Notifies).Select(notify => notify.Name).Distinct();
            foreach (var events in notifies)
                if (!known.Contains(events.name)) Debug.LogError(Check.Unknown("notify", events.name, known).Message, this);
        }

        // Open ranges end first, while their listeners can still use the sprite.
        void Retire()
        {
            if (actor == null) return;
            actor.Animator.Paused = true;
            actor.Animator.Stop();
            puppet.RemoveChildren();
        }

        Vector3 ToWorld(double x, double y) => transform.TransformPoint(asset.ToUnits(x, y));
    }
}
