namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    public enum RespawnCause { Hazard, Fall }

    public struct Respawn
    {
        public RespawnCause Cause;
        /// <summary>Where the feet now are.</summary>
        public double X, Y;
        /// <summary>Where they were.</summary>
        public string FromRoom;
        public Offset From;
    }

    public sealed class PlaythroughSnapshot
    {
        public BodySnapshot Body;
        public string Room, RespawnRoom;
        public Offset Respawn;
        public double RoomTicks;
        public string[] Items;
        /// <summary>Places in the list of every room's objects that act.</summary>
        public int[] Used, Touching;
    }

    /// <summary>One body among the objects of a map, or of a world of rooms. Do not change their data afterwards.</summary>
    public sealed class Playthrough : IWitness
    {
        readonly Course course;
        readonly List<Actor> actors;
        readonly Dictionary<ObjectData, Actor> actorsByObject = new Dictionary<ObjectData, Actor>();
        // By the kind of behaviour.
        readonly Dictionary<string, Channel<ObjectData>> acted;
        readonly Channel<string> roomEntered;
        readonly Channel<Respawn> respawned;
        // Listeners hear of a tick once it is whole.
        readonly List<Action> news = new List<Action>();

        public Playthrough(MapData map) : this(map, new TileMap(map)) { }

        /// <summary>A map's objects and settings, with other collision: a lookup, or a <see cref="ChunkedMap"/>.</summary>
        public Playthrough(MapHeader map, TileMap collision) : this(new[] { Rooms.Read(map, collision.Cells) }) { }

        /// <summary>An exported world, and its rooms' maps by their names.</summary>
        public Playthrough(RoomsData world, IDictionary<string, MapData> maps) : this(Rooms.Read(world, maps)) { }

        Playthrough(Room[] rooms)
        {
            Body = new Body { Physics = Tick };
            course = new Course(rooms, Body, this);
            actors = rooms.SelectMany(room => room.Actors).ToList();
            foreach (var actor in actors) actorsByObject[actor.Object] = actor;
            acted = new[] { "pickup", "lock", "checkpoint", "spring", "door", "goal" }.ToDictionary(kind => kind, kind => new Channel<ObjectData>(Body.Dispatcher));
            roomEntered = new Channel<string>(Body.Dispatcher);
            respawned = new Channel<Respawn>(Body.Dispatcher);
            Start();
        }

        public event Listener<ObjectData> PickedUp { add { acted["pickup"].Add(value); } remove { acted["pickup"].Remove(value); } }
        public event Listener<ObjectData> Unlocked { add { acted["lock"].Add(value); } remove { acted["lock"].Remove(value); } }
        public event Listener<ObjectData> CheckpointReached { add { acted["checkpoint"].Add(value); } remove { acted["checkpoint"].Remove(value); } }
        public event Listener<ObjectData> Sprung { add { acted["spring"].Add(value); } remove { acted["spring"].Remove(value); } }
        public event Listener<ObjectData> DoorEntered { add { acted["door"].Add(value); } remove { acted["door"].Remove(value); } }
        /// <summary>Each time that the body comes to it.</summary>
        public event Listener<ObjectData> GoalReached { add { acted["goal"].Add(value); } remove { acted["goal"].Remove(value); } }
        public event Listener<string> RoomEntered { add { roomEntered.Add(value); } remove { roomEntered.Remove(value); } }
        public event Listener<Respawn> Respawned { add { respawned.Add(value); } remove { respawned.Remove(value); } }

        /// <summary>In its room's pixels.</summary>
        public Body Body { get; }

        public string Room => course.Scene.Room.Name;

        /// <summary>In the order that they were picked up. One that is had twice is there twice.</summary>
        public IReadOnlyList<string> Items => course.Progress.Items;

        /// <summary>Whether a pickup has been taken or a lock opened, so that it is no longer to be drawn.</summary>
        public bool IsGone(ObjectData data)
        {
            Actor actor;
            return actorsByObject.TryGetValue(data, out actor) && course.Progress.Used.Contains(actor);
        }

        /// <summary>How far to draw a mover from its own place, between ticks as the body's DrawX and DrawY are.</summary>
        public Offset OffsetOf(ObjectData data)
        {
            Actor actor;
            if (!actorsByObject.TryGetValue(data, out actor) || actor.Track == null || actor.Room != course.Scene.Room) return new Offset();
            return actor.Track.OffsetAt(Max(course.RoomTicks - 1 + Body.TickShare, 0));
        }

        /// <summary>With a player, it updates that too, as a body does.</summary>
        public void Update(double deltaMs, BodyInput input = default(BodyInput), SpritePlayer player = null) => Body.Update(deltaMs, input, player);

        /// <summary>
        /// Begins again, with every pickup and lock as it was at first. What is null is as at the beginning of the game.
        /// Each item is had as if from the first pickup that gives it.
        /// </summary>
        public void Start(string room = null, double? x = null, double? y = null, IEnumerable<string> items = null)
        {
            var spot = SpotOf(room, x, y);
            var progress = Progress.None;
            foreach (string item in items ?? new string[0])
            {
                var pickup = actors.Find(actor => actor.Is("pickup") && actor.Behavior.Gives == item && !progress.Used.Contains(actor));
                progress = pickup != null ? progress.Take(pickup) : new Progress(progress.Used, progress.Items.Concat(new[] { item }));
            }
            Body.State.PlaceAtRest(spot.X, spot.Y);
            course.BeginAt(spot, progress);
            course.MakeRoomNearby();
        }

        /// <summary>For <see cref="Restore"/> on this playthrough or another of the same maps.</summary>
        public PlaythroughSnapshot Save() => new PlaythroughSnapshot
        {
            Body = Body.Save(),
            Room = Room,
            RoomTicks = course.RoomTicks,
            Items = Items.ToArray(),
            Used = course.Progress.Used.Select(actor => actors.IndexOf(actor)).ToArray(),
            Touching = course.Touching.Select(actor => actors.IndexOf(actor)).ToArray(),
            RespawnRoom = course.Respawn.Room.Name,
            Respawn = new Offset(course.Respawn.X, course.Respawn.Y),
        };

        public void Restore(PlaythroughSnapshot snapshot)
        {
            Spot spot = SpotOf(snapshot.Room, null, null), respawn = SpotOf(snapshot.RespawnRoom, snapshot.Respawn.X, snapshot.Respawn.Y);
            Body.Restore(snapshot.Body);
            course.BeginAt(spot, new Progress(ActorsAt(snapshot.Used), snapshot.Items));
            course.RoomTicks = snapshot.RoomTicks;
            course.Touching.AddRange(ActorsAt(snapshot.Touching));
            course.Respawn = respawn;
        }

        void IWitness.Acted(Actor actor) => news.Add(() => acted[actor.Behavior.Kind].Emit(actor.Object));

        void IWitness.EnteredRoom(Room room) => news.Add(() => roomEntered.Emit(room.Name));

        void IWitness.Respawned(RespawnCause cause, Spot from) => news.Add(() => respawned.Emit(
            new Respawn { Cause = cause, X = Body.X, Y = Body.Y, FromRoom = from.Room.Name, From = new Offset(from.X, from.Y) }));

        Landing? Tick(BodyInput input, Offset motion)
        {
            var landing = course.Tick(input, motion);
            foreach (var tell in news) tell();
            news.Clear();
            return landing;
        }

        IEnumerable<Actor> ActorsAt(int[] indexes) => indexes.Select(index => actors.ElementAtOrDefault(index)).Where(actor => actor != null);

        Spot SpotOf(string name, double? x, double? y)
        {
            var room = name == null ? course.AllRooms[0] : Rooms.Named(course.AllRooms, name);
            var spawn = room.Map.Spawn ?? new SpawnData();
            return new Spot { Room = room, X = Check.Finite("x", x ?? spawn.X), Y = Check.Finite("y", y ?? spawn.Y) };
        }
    }
}
