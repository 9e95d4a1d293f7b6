// The Framefall player for C# (MIT licence). `framefall export --runtime csharp` writes this file.
//
// Deserialize the exported JSON into a SpriteData or a MapData. A SpriteAnimator then plays the sprite, and a TileMap
// sweeps boxes through the map. Nothing here draws. Units are pixels and milliseconds, with y down.
//
// Bad data throws ArgumentException, and a misused listener InvalidOperationException.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using static System.FormattableString;

namespace Framefall
{
    #region The exported files. Members are named as the JSON's keys are, but for their case.

    public sealed class SpriteData
    {
        public string Format = "framefall.sprite";
        public int Version = 1;
        public string Name = "";
        public PageData[] Pages = { };
        public ImageData[] Images = { };
        public AnimationData[] Animations = { };
    }

    public sealed class PageData
    {
        /// <summary>Relative to the JSON.</summary>
        public string Image = "";
        public int Width, Height;
    }

    /// <summary>A trimmed rectangle of a page, which belongs at its offset in the source frame.</summary>
    public sealed class ImageData
    {
        public int Page, X, Y, Width, Height, OffsetX, OffsetY, SourceWidth, SourceHeight;
        /// <summary>Left, top, right, bottom.</summary>
        public double[] Uv = { 0, 0, 0, 0 };
    }

    public sealed class AnimationData
    {
        public string Name = "";
        /// <summary>"once", "loop" or "pingpong".</summary>
        public string Mode = "once";
        public bool Reverse;
        public double Speed = 1;
        public double[] Durations = { };
        public NotifyData[] Notifies = { };
        public DirectionData[] Directions = { };
    }

    public sealed class NotifyData
    {
        public string Name = "";
        public int Frame;
        /// <summary>Makes it a range.</summary>
        public int? LastFrame;
        /// <summary>Null if it has none.</summary>
        public Dictionary<string, object> Payload;

        internal bool Covers(int frame) => Frame <= frame && frame <= (LastFrame ?? Frame);
    }

    public sealed class DirectionData
    {
        public string Name = "";
        /// <summary>Degrees clockwise from +x.</summary>
        public double? Angle;
        public PoseData[] Frames = { };
    }

    public sealed class PoseData
    {
        public int Image;
        /// <summary>In the source frame's pixels. Boxes and sockets are measured from it.</summary>
        public double[] Pivot = { 0, 0 };
        /// <summary>Mirrors the image about the pivot. Boxes and sockets are written already mirrored.</summary>
        public bool FlipX;
        public BoxData[] Boxes = { };
        public SocketData[] Sockets = { };
    }

    public sealed class BoxData
    {
        public string Name = "";
        public double X, Y, Width, Height;
        /// <summary>Null if it has none.</summary>
        public Dictionary<string, object> Payload;

        internal BoxData Mirrored() =>
            new BoxData { Name = Name, X = 0 - X - Width, Y = Y, Width = Width, Height = Height, Payload = Payload };
    }

    public sealed class SocketData
    {
        public string Name = "";
        public double X, Y, Angle;

        internal SocketData Mirrored() =>
            new SocketData { Name = Name, X = 0 - X, Y = Y, Angle = ((180 - Angle) % 360 + 360) % 360 };
    }

    /// <summary>The part of an exported map that collides. Derive from it to read the rest.</summary>
    public class MapData
    {
        public string Format = "framefall.map";
        public int Version = 1;
        public string Name = "";
        public double TileWidth, TileHeight;
        public int OriginColumn, OriginRow;
        public string[] Collision;
        public Dictionary<string, LegendEntry> Legend = new Dictionary<string, LegendEntry>();
        /// <summary>The middle of the feet. Null if the map has none.</summary>
        public SpawnData Spawn;
    }

    public sealed class LegendEntry
    {
        public bool OneWay, Ladder, Hazard;
        /// <summary>A slope's left and right heights, in tiles. Null for any other cell.</summary>
        public double[] Floor;
    }

    public sealed class SpawnData
    {
        public double X, Y;
    }

    #endregion

    #region Playback

    /// <summary><paramref name="lateMs"/> is how much of the update's delta is left after the event.</summary>
    public delegate void Listener<T>(T value, double lateMs);

    /// <summary>
    /// Plays a sprite's animations. The same elapsed time gives the same events, however it is cut into updates.
    /// A listener may call anything but <see cref="Update"/>.
    /// </summary>
    public sealed class SpriteAnimator
    {
        // Starting is between Play and the update that enters the first frame.
        enum State { Stopped, Starting, Running, Ended }

        const double MaxDeltaMs = 24 * 60 * 60 * 1000;
        const int MaxJumpsAtOneInstant = 1000;
        const int NoFrame = -1;

        readonly SpriteTables tables;
        readonly Dispatcher dispatcher = new Dispatcher();
        readonly Channel<NotifyData> notified, rangeStarted, rangeEnded;
        readonly Channel<int> frameEntered;
        readonly Channel<AnimationData> passEnded;
        // By a notify's index.
        readonly bool[] isOpen;
        Clip clip;
        Step step;
        State state;
        FoldedName wantedDirection;
        double speed = 1;
        // Just under zero after a boundary that was reached by tolerance, so that the tolerance never adds up.
        double intoStepMs;
        // Calls of Play, Stop and Seek. Whatever fires several events notes this first, and gives up when it changes.
        long moves;
        // Calls of Play and Stop.
        long cuts;
        int jumpsAtThisInstant;

        /// <summary>Animators of one sprite object share its tables, so do not change it afterwards.</summary>
        public SpriteAnimator(SpriteData sprite)
        {
            tables = SpriteTables.Of(sprite);
            clip = tables.FirstClip;
            step = clip.First;
            isOpen = new bool[tables.MostNotifies];
            notified = new Channel<NotifyData>(dispatcher);
            rangeStarted = new Channel<NotifyData>(dispatcher);
            rangeEnded = new Channel<NotifyData>(dispatcher);
            frameEntered = new Channel<int>(dispatcher);
            passEnded = new Channel<AnimationData>(dispatcher);
        }

        // At one instant, events come in the order of these five, notifies and range starts together.
        public event Listener<NotifyData> RangeEnded { add { rangeEnded.Add(value); } remove { rangeEnded.Remove(value); } }
        public event Listener<AnimationData> PassEnded { add { passEnded.Add(value); } remove { passEnded.Remove(value); } }
        public event Listener<int> FrameEntered { add { frameEntered.Add(value); } remove { frameEntered.Remove(value); } }
        public event Listener<NotifyData> Notified { add { notified.Add(value); } remove { notified.Remove(value); } }
        public event Listener<NotifyData> RangeStarted { add { rangeStarted.Add(value); } remove { rangeStarted.Remove(value); } }

        /// <summary>Time stands still while this is set.</summary>
        public bool Paused { get; set; }

        /// <summary>Mirrors <see cref="Boxes"/> and <see cref="Socket"/> about the pivot.</summary>
        public bool FlipX { get; set; }

        public double Speed
        {
            get { return speed; }
            set { speed = Check.AtLeast("The speed", value, 0); }
        }

        /// <summary>The one that shows. Before any Play, that is the sprite's first, standing still.</summary>
        public AnimationData Animation => clip.Animation;

        public int Frame => step.Frame;

        public bool Ended => state == State.Ended;

        /// <summary>The time within the pass, as <see cref="Seek"/> takes it. No speed scales it.</summary>
        public double TimeMs => Ended ? PassMs : step.StartMs + Math.Max(intoStepMs, 0);

        /// <summary>The length of one pass: there and back, for a ping-pong.</summary>
        public double PassMs => clip.PassMs;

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
        public void Play(string name, bool restart = true)
        {
            var next = tables.Clips.Get(name);
            if (!restart && next == clip && state != State.Stopped) return;
            CountJump();
            if (CutIn())
            {
                clip = next;
                step = next.First;
                intoStepMs = dispatcher.InsideListener ? Math.Min(intoStepMs, 0) : 0;
                state = State.Starting;
            }
            dispatcher.Rethrow();
        }

        /// <summary>Holds the frame that shows, and closes the open ranges.</summary>
        public void Stop()
        {
            if (CutIn() && !Ended) state = State.Stopped;
            dispatcher.Rethrow();
        }

        /// <summary>Moves within the pass, firing only range ends and starts. Past the end, "once" ends and the others wrap.</summary>
        public void Seek(double timeMs)
        {
            Check.AtLeast("The time", timeMs, 0);
            CountJump();
            long move = ++moves;
            FinishDelivery();
            if (move == moves) MoveTo(timeMs);
            dispatcher.Rethrow();
        }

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

        /// <summary>Allocates nothing.</summary>
        public void Update(double deltaMs)
        {
            if (dispatcher.InsideListener)
                throw new InvalidOperationException("Update() was called inside a listener. Call it only from the game loop.");
            if (!(deltaMs >= 0 && deltaMs <= MaxDeltaMs))
                throw Check.Error($"The delta is {deltaMs}. It must be from 0 to {MaxDeltaMs} ms (24 hours).");
            jumpsAtThisInstant = 0;
            // What each addition rounds away is kept, or a long delta would drift from many short ones.
            double spentMs = 0, roundedAwayMs = 0;
            dispatcher.LateMs = deltaMs;

            while (state == State.Starting || state == State.Running)
            {
                if (state == State.Starting)
                {
                    Enter(step);
                    continue;
                }
                double rate = Paused ? 0 : Animation.Speed * speed;
                double neededMs = step.DurationMs - intoStepMs;
                double availableMs = dispatcher.LateMs * rate;
                if (rate == 0 || availableMs < neededMs - Clip.ToleranceMs)
                {
                    intoStepMs += availableMs;
                    break;
                }
                double costMs = Math.Min(neededMs / rate, dispatcher.LateMs);
                double sumMs = spentMs + costMs;
                roundedAwayMs += costMs - (sumMs - spentMs);
                spentMs = sumMs;
                dispatcher.LateMs = Math.Max(deltaMs - spentMs - roundedAwayMs, 0);
                intoStepMs = Math.Min(availableMs - neededMs, 0);
                Leave();
            }
            dispatcher.LateMs = 0;
            dispatcher.Rethrow();
        }

        void Enter(Step entered)
        {
            long move = moves;
            state = State.Running;
            step = entered;
            frameEntered.Emit(entered.Frame);
            foreach (int cue in entered.Cues)
            {
                if (move != moves) return;
                var notify = Animation.Notifies[cue];
                if (notify.LastFrame.HasValue) OpenRange(cue);
                else notified.Emit(notify);
            }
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
                if (clip.Once) state = State.Ended;
                passEnded.Emit(Animation);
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
            bool stillStarting = state == State.Starting && target == step && !ends;
            step = target;
            intoStepMs = inPassMs - target.StartMs;
            if (stillStarting || state == State.Stopped) return;
            state = ends ? State.Ended : State.Running;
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
            if (!dispatcher.InsideListener) jumpsAtThisInstant = 0;
            if (++jumpsAtThisInstant <= MaxJumpsAtOneInstant) return;
            throw new InvalidOperationException(
                $"Listeners called Play() or Seek() over {MaxJumpsAtOneInstant} times with no time passing, " +
                $"last in \"{Animation.Name}\". A chain of animations must consume time.");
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
                double turn = Math.Min(apart, 360 - apart);
                if (turn < smallestTurn)
                {
                    nearest = direction;
                    smallestTurn = turn;
                }
            }
            return nearest;
        }
    }

    // What the animators of one sprite share.
    sealed class SpriteTables
    {
        static readonly ConditionalWeakTable<SpriteData, SpriteTables> Known = new ConditionalWeakTable<SpriteData, SpriteTables>();

        public readonly SpriteData Sprite;
        public readonly Clip FirstClip;
        public readonly int MostNotifies;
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
                MirroredMarks[pose] = new PoseData
                {
                    Boxes = Array.ConvertAll(pose.Boxes, box => box.Mirrored()),
                    Sockets = Array.ConvertAll(pose.Sockets, socket => socket.Mirrored()),
                };
            }
        }
    }

    // One visit to a frame. A ping-pong pass visits its inner frames twice.
    sealed class Step
    {
        public int Frame;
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
                var step = new Step { Frame = frame, StartMs = PassMs, DurationMs = animation.Durations[frame], Cues = cues.ToArray() };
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

    // What the channels of one animator share. A listener's error waits here, so that it costs no other listener its event.
    sealed class Dispatcher
    {
        public double LateMs;

        int depth;
        ExceptionDispatchInfo failure;

        public bool InsideListener => depth > 0;

        public void Call<T>(Listener<T> listener, T value)
        {
            depth++;
            try { listener(value, LateMs); }
            catch (Exception error) { failure = failure ?? ExceptionDispatchInfo.Capture(error); }
            finally { depth--; }
        }

        // Throws the first error of a listener, once the outermost call has done its work.
        public void Rethrow()
        {
            if (failure == null || InsideListener) return;
            var first = failure;
            failure = null;
            first.Throw();
        }
    }

    // One kind of event. Its array is replaced, never changed, so listeners may come and go during a delivery.
    sealed class Channel<T>
    {
        sealed class Subscription
        {
            // Null once it is removed.
            public Listener<T> Listener;
        }

        readonly Dispatcher dispatcher;
        Subscription[] subscriptions = Array.Empty<Subscription>();
        Subscription[] recipients = Array.Empty<Subscription>();
        int delivered;
        T current;

        public Channel(Dispatcher dispatcher)
        {
            this.dispatcher = dispatcher;
        }

        public void Add(Listener<T> listener)
        {
            subscriptions = subscriptions.Concat(new[] { new Subscription { Listener = listener } }).ToArray();
        }

        public void Remove(Listener<T> listener)
        {
            var removed = Array.FindLast(subscriptions, each => each.Listener == listener);
            if (removed == null) return;
            removed.Listener = null;
            subscriptions = Array.FindAll(subscriptions, each => each != removed);
        }

        public void Emit(T value)
        {
            recipients = subscriptions;
            delivered = 0;
            current = value;
            FinishDelivery();
        }

        // Tells the listeners that have not yet heard the event in progress.
        public void FinishDelivery()
        {
            while (delivered < recipients.Length)
            {
                var listener = recipients[delivered++].Listener;
                if (listener != null) dispatcher.Call(listener, current);
            }
        }
    }

    #endregion

    #region Collision

    /// <summary>X and Y are its top left.</summary>
    public struct Box
    {
        public double X, Y, Width, Height;

        public Box(double x, double y, double width, double height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }
    }

    public struct SweepResult
    {
        public double X, Y;
        /// <summary>Downward motion was stopped.</summary>
        public bool Landed;
        /// <summary>That axis ended on a tile's face.</summary>
        public bool StoppedX, StoppedY;
    }

    /// <summary>Ladders and hazards stop nothing: what they do is the game's to decide.</summary>
    [Flags]
    public enum CellKind : byte { Empty = 0, Blocked = 1, OneWay = 2, Ladder = 4, Hazard = 8 }

    /// <summary>This player does not follow slopes. It refuses a map that has one, unless told to fill each slope's whole cell.</summary>
    public enum Slopes { Refuse, AsFullTiles }

    /// <summary>A map's collision. A box swept through it never passes a blocked tile, however far it moves. Outside it is empty.</summary>
    public sealed class TileMap
    {
        readonly int originColumn, originRow, columns;
        readonly CellKind[][] rows;

        public TileMap(MapData map, Slopes slopes = Slopes.Refuse)
        {
            Check.Format(map.Name, map.Format, map.Version, "framefall.map");
            if (map.Collision == null) throw Check.Error($"\"{map.Name}\" has no collision. Expected an exported framefall.map.");
            TileWidth = Check.AtLeast("tileWidth", map.TileWidth, 1);
            TileHeight = Check.AtLeast("tileHeight", map.TileHeight, 1);
            originColumn = map.OriginColumn;
            originRow = map.OriginRow;
            rows = Array.ConvertAll(map.Collision, line => Array.ConvertAll(line.ToCharArray(), each => ReadCell(map, each, slopes)));
            foreach (var row in rows) columns = Math.Max(columns, row.Length);
        }

        public double TileWidth { get; }

        public double TileHeight { get; }

        /// <summary>Takes the world's column and row.</summary>
        public CellKind CellAt(int column, int row)
        {
            long across = (long)column - originColumn, down = (long)row - originRow;
            bool inside = down >= 0 && down < rows.Length && across >= 0 && across < rows[down].Length;
            return inside ? rows[down][across] : CellKind.Empty;
        }

        /// <summary>
        /// Moves a box in a straight line. At a contact that axis stops on the tile's face, and the other goes on.
        /// A tile that the box already overlaps is ignored. With <paramref name="drop"/>, it falls through one-way tiles.
        /// </summary>
        public SweepResult Sweep(Box box, double dx, double dy, bool drop = false)
        {
            Check.Finite("The box's x", box.X);
            Check.Finite("The box's y", box.Y);
            Check.AtLeast("The box's width", box.Width, 0);
            Check.AtLeast("The box's height", box.Height, 0);
            var x = new SweptAxis(box.X, box.Width, Check.Finite("dx", dx), originColumn, columns, TileWidth);
            var y = new SweptAxis(box.Y, box.Height, Check.Finite("dy", dy), originRow, rows.Length, TileHeight);
            Walk(ref x, ref y, dy > 0 && !drop ? CellKind.Blocked | CellKind.OneWay : CellKind.Blocked);
            return new SweepResult
            {
                X = x.FinalPosition,
                Y = y.FinalPosition,
                Landed = y.Stopped && dy > 0,
                StoppedX = x.Stopped,
                StoppedY = y.Stopped,
            };
        }

        // Goes from one grid line to the next, looking only at the cells that the box enters.
        void Walk(ref SweptAxis x, ref SweptAxis y, CellKind floors)
        {
            double xEntry = x.EntryTime, yEntry = y.EntryTime;
            if (xEntry > 1 || yEntry > 1) return;
            if (xEntry < yEntry) x.SkipTo(yEntry);
            if (yEntry < xEntry) y.SkipTo(xEntry);

            while (true)
            {
                double time = Math.Min(x.CrossingTime, y.CrossingTime);
                if (time > 1 || x.HasLeftMapAt(time) || y.HasLeftMapAt(time)) return;
                bool crossesX = x.CrossesAt(time), crossesY = y.CrossesAt(time);
                bool wall = crossesX && Holds(CellKind.Blocked, x.Ahead, y.CoveredAt(time));
                bool floor = crossesY && Holds(floors, x.CoveredAt(time), y.Ahead);
                // A corner counts only where no face does, or the box would catch on every seam.
                if (crossesX && crossesY && !wall && !floor) floor = Holds(floors, x.Ahead, y.Ahead);
                if (crossesX) x.Cross(wall);
                if (crossesY) y.Cross(floor);
            }
        }

        bool Holds(CellKind kinds, CellRun across, CellRun down)
        {
            for (double row = down.First; row <= down.Last; row++)
                for (double column = across.First; column <= across.Last; column++)
                    if ((CellAt((int)column, (int)row) & kinds) != 0) return true;
            return false;
        }

        static CellKind ReadCell(MapData map, char character, Slopes slopes)
        {
            if (character == '.') return CellKind.Empty;
            if (character == '#') return CellKind.Blocked;
            if (character == '-') return CellKind.OneWay;
            LegendEntry entry;
            if (!map.Legend.TryGetValue(character.ToString(), out entry))
                throw Check.Unknown("collision character", character.ToString(), map.Legend.Keys.Concat(new[] { ".", "#", "-" }));
            if (entry.Floor != null && entry.Floor.Any(height => height != 1) && slopes == Slopes.Refuse)
            {
                throw Check.Error(
                    $"\"{map.Name}\" has the slope \"{character}\", and this player does not follow slopes. Repaint it, or pass Slopes.AsFullTiles.");
            }
            var ground = entry.OneWay ? CellKind.OneWay : entry.Floor != null ? CellKind.Blocked : CellKind.Empty;
            return ground | (entry.Ladder ? CellKind.Ladder : 0) | (entry.Hazard ? CellKind.Hazard : 0);
        }
    }

    // Of the world's columns or rows, both ends included.
    struct CellRun
    {
        public double First, Last;
    }

    // One axis of a swept box. Time runs from 0 to 1 along the path. Cells are doubles, since a path may be of any length.
    //
    // It is mirrored where need be, so that the box always moves up it. The leading edge is followed by whole cells
    // rather than by position, so no rounding can carry it into a cell that was not checked.
    struct SweptAxis
    {
        // An overlap this small is a touch. It absorbs the rounding of a box that was put on a face by subtraction.
        const double TouchPx = 1e-7;

        readonly double start, size, delta, tileSize, lead, first, last;
        // The cell that the leading edge enters next.
        double next;

        public SweptAxis(double start, double size, double delta, double firstCell, double cells, double tileSize) : this()
        {
            this.start = start;
            this.size = size;
            this.delta = delta;
            this.tileSize = tileSize;
            lead = delta < 0 ? -start : start + size;
            first = delta < 0 ? -firstCell - cells : firstCell;
            last = first + cells - 1;
            next = first;
            SkipTo(0);
        }

        // The leading edge has been stopped on the face of the next cell.
        public bool Stopped { get; private set; }

        // When the leading edge meets the next cell: infinity if it never does.
        public double CrossingTime
        {
            get
            {
                if (Stopped || delta == 0 || next > last) return double.PositiveInfinity;
                double gap = next * tileSize - lead, distance = Math.Abs(delta);
                return gap > distance + TouchPx ? double.PositiveInfinity : Math.Min(Math.Max(gap / distance, 0), 1);
            }
        }

        // When the box comes level with the map on this axis.
        public double EntryTime => next > first ? 0 : CrossingTime;

        // The box's left or top where its path ends.
        public double FinalPosition => !Stopped ? start + delta : delta < 0 ? 0 - next * tileSize : next * tileSize - size;

        public CellRun Ahead => InWorld(next, next);

        // The map's cells under the box. A box of no size still covers one.
        public CellRun CoveredAt(double time) =>
            InWorld(Math.Max(Math.Min(TrailingCellAt(time), next - 1), first), Math.Min(next - 1, last));

        // Passes unchecked the cells that the leading edge has entered by then.
        public void SkipTo(double time) => next = Math.Max(next, Math.Ceiling((LeadAt(time) - TouchPx) / tileSize));

        public bool CrossesAt(double time)
        {
            double crossing = CrossingTime;
            return crossing <= time || (crossing <= 1 && next * tileSize - LeadAt(time) <= TouchPx);
        }

        public void Cross(bool isStopped)
        {
            if (isStopped) Stopped = true;
            else next++;
        }

        public bool HasLeftMapAt(double time) => TrailingCellAt(time) > last;

        CellRun InWorld(double from, double to) =>
            delta < 0 ? new CellRun { First = -1 - to, Last = -1 - from } : new CellRun { First = from, Last = to };

        double LeadAt(double time) => Stopped ? next * tileSize : lead + Math.Abs(delta) * time;

        double TrailingCellAt(double time) => Math.Floor((LeadAt(time) - size + TouchPx) / tileSize);
    }

    #endregion

    #region Names and checks

    // A name with its folded form, so that looking it up allocates nothing.
    sealed class FoldedName
    {
        public readonly string Exact, Folded;

        public FoldedName(string name)
        {
            Exact = name;
            Folded = name.Normalize().ToLowerInvariant().Replace('\u03C2', '\u03C3');
        }
    }

    // Finds things by name, whatever its case and however its Hangul is composed. An exact match comes first.
    sealed class NameTable<T> where T : class
    {
        readonly string what;
        readonly Dictionary<string, T> exact = new Dictionary<string, T>(), folded = new Dictionary<string, T>();

        public NameTable(string what)
        {
            this.what = what;
        }

        public void Add(string name, T value)
        {
            string key = new FoldedName(name).Folded;
            if (!exact.ContainsKey(name)) exact.Add(name, value);
            if (!folded.ContainsKey(key)) folded.Add(key, value);
        }

        public T Find(FoldedName name)
        {
            T value;
            return exact.TryGetValue(name.Exact, out value) || folded.TryGetValue(name.Folded, out value) ? value : null;
        }

        public T Get(string name)
        {
            T value;
            if (exact.TryGetValue(name, out value) || folded.TryGetValue(new FoldedName(name).Folded, out value)) return value;
            throw Check.Unknown(what, name, exact.Keys);
        }
    }

    static class Check
    {
        const int NewestVersion = 1;

        public static ArgumentException Error(FormattableString message) => new ArgumentException(Invariant(message));

        public static ArgumentException Unknown(string what, string name, IEnumerable<string> known)
        {
            string choices = string.Join(", ", known.Select(choice => $"\"{choice}\""));
            string advice = choices == "" ? "There are none." : $"It must be one of {choices}.";
            return Error($"Unknown {what} \"{name}\". {advice}");
        }

        public static double Finite(string what, double value)
        {
            if (!double.IsNaN(value) && !double.IsInfinity(value)) return value;
            throw Error($"{what} is {value}. It must be a finite number.");
        }

        public static double AtLeast(string what, double value, double least)
        {
            if (value >= least && !double.IsInfinity(value)) return value;
            throw Error($"{what} is {value}. It must be a finite number, {least} or more.");
        }

        public static void Format(string name, string format, int version, string expected)
        {
            if (format != expected) throw Error($"\"{name}\" is a {format} file. Expected an exported {expected}.");
            if (version <= NewestVersion) return;
            throw Error($"\"{name}\" is {format} version {version}, and this runtime reads up to version {NewestVersion}. Update framefall.");
        }
    }

    #endregion
}
