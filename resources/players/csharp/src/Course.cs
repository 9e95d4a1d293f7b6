namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    // Hears what happens in a tick, at once. It must not change the state.
    interface IWitness
    {
        void Acted(Actor actor);
        void EnteredRoom(Room room);
        void Respawned(RespawnCause cause, Spot from);
    }

    // The rules of a playthrough, and all that it remembers between ticks.
    sealed class Course
    {
        public readonly Room[] AllRooms;
        public Scene Scene;
        public Progress Progress;
        // Since the body entered the room or respawned. Movers go by it.
        public double RoomTicks;
        public Spot Respawn;
        // What the last tick touched. An object acts again only once the body has left it.
        public readonly List<Actor> Touching = new List<Actor>();

        readonly Body body;
        readonly IWitness witness;
        readonly Dictionary<Room, Scene> scenes = new Dictionary<Room, Scene>();
        readonly List<Touch> touches = new List<Touch>();

        public Course(Room[] rooms, Body body, IWitness witness)
        {
            AllRooms = rooms;
            this.body = body;
            this.witness = witness;
        }

        // Leaves the body where it is.
        public void BeginAt(Spot spot, Progress progress)
        {
            body.Settings = progress.SettingsIn(spot.Room);
            Scene = SceneOf(spot.Room);
            Progress = progress;
            RoomTicks = 0;
            Respawn = spot;
            Touching.Clear();
        }

        public Landing? Tick(BodyInput input, Offset motion)
        {
            var progress = Progress;
            var settings = body.Settings;
            var before = body.State;
            Landing? landing = null;
            bool isHurt;
            int pushedLegs;
            while (true)
            {
                Scene.Open(Progress.Used);
                Scene.Path.Clear();
                Scene.Path.Add(new Offset(body.X, body.Y));
                body.State.OnHazard = false;
                isHurt = Movers.Advance(ref body.State, Scene, body.Settings, RoomTicks, input.Drop);
                pushedLegs = Scene.Path.Count - 1;
                if (!isHurt) landing = BodyStep.Tick(ref body.State, Scene, body.Settings, input, motion);
                FindReached(pushedLegs);
                var opened = Scene.HasLocks ? FirstToOpen() : null;
                if (opened == null) break;
                // The tick is run again with the lock open, so that a body with the key loses no speed to it.
                Progress = Progress.Open(opened);
                witness.Acted(opened);
                body.State = before;
            }
            RoomTicks++;

            bool hasLeftPath = Meet(pushedLegs, landing?.Height > SkinPx);
            if (isHurt || body.OnHazard) return SendBack(RespawnCause.Hazard);
            if (!FollowRooms()) return SendBack(RespawnCause.Fall);
            if (Progress != progress) body.Settings = Progress.SettingsIn(Scene.Room);
            if (!MakeRoom(settings)) return SendBack(RespawnCause.Hazard);
            body.State.OffMap = false;
            return hasLeftPath ? null : landing;
        }

        // For a body that starts or respawns, which would otherwise be crushed for ever.
        public void MakeRoomNearby()
        {
            if (!MakeRoomOnArrival()) Growing.GrowNearby(ref body.State, Scene, Respawn, Scene.Room.Map.Body.In(Scene.Room.Cells), body.Settings);
        }

        // A spawn, a checkpoint or a door is placed for the room's own body, which pickups may have made larger.
        bool MakeRoomOnArrival() => MakeRoom(Scene.Room.Map.Body.In(Scene.Room.Cells));

        // False if the body has grown since it had those settings, and is crushed.
        bool MakeRoom(BodySettings from)
        {
            if (body.Settings.Width <= from.Width && body.Settings.Height <= from.Height) return true;
            Scene.Open(Progress.Used);
            Movers.Place(Scene, RoomTicks);
            return Growing.Grow(ref body.State, Scene, from, body.Settings);
        }

        Scene SceneOf(Room room)
        {
            Scene scene;
            if (!scenes.TryGetValue(room, out scene)) scenes[room] = scene = new Scene(room, AllRooms);
            return scene;
        }

        Actor FirstToOpen()
        {
            foreach (var touch in touches)
                if (Progress.CanOpen(touch.Actor)) return touch.Actor;
            return null;
        }

        Room RoomBehind(Actor door) =>
            string.IsNullOrEmpty(door.Behavior.Room) ? door.Room : Array.Find(AllRooms, room => room.Name == door.Behavior.Room);

        // Where a door leads. Null if that is nowhere, and then it does nothing.
        ObjectData TargetOf(Actor door) => RoomBehind(door)?.Objects.FirstOrDefault(each => each.Id != null && each.Id == door.Behavior.To);

        // Of what the tick's path has touched, keeps that which comes no later than a hazard, or a door or a spring that acts.
        void FindReached(int pushedLegs)
        {
            Touches.FindAlong(Scene, body.Settings, touches);
            double end = Infinity;
            foreach (var touch in touches)
                if (end == Infinity && TurnsAside(touch.Actor)) end = Max(touch.At, pushedLegs);
            for (int index = touches.Count - 1; index >= 0; index--)
                if (touches[index].At > end || (body.OnHazard && Touches.IsAfterHazard(Scene, body.Settings, touches[index]))) touches.RemoveAt(index);
        }

        // Whether it would take the body off the rest of its path.
        bool TurnsAside(Actor actor) =>
            !Touching.Contains(actor) && (actor.Is("door") ? TargetOf(actor) != null : actor.Is("spring") && !body.Settings.TopDown);

        // Lets what was touched act, a door or a spring last. True if that has taken the body off the rest of its path.
        bool Meet(int pushedLegs, bool hasFallen)
        {
            Touch? turn = null;
            Actor door = null, spring = null;
            foreach (var touch in touches)
            {
                var actor = touch.Actor;
                if (turn == null && TurnsAside(actor)) turn = touch;
                if (door == null && actor.Is("door") && TurnsAside(actor)) door = actor;
                // A body that has never left a spring is thrown again when it lands there.
                if (spring == null && hasFallen && actor.Is("spring")) spring = actor;
                if (!Touching.Contains(actor)) ArriveAt(actor);
            }
            Touching.Clear();
            if (door != null)
            {
                GoThrough(door);
                return true;
            }
            foreach (var touch in touches) Touching.Add(touch.Actor);

            if (turn != null)
            {
                // It goes back to where it met the spring, but not into a mover that has pushed it on from there.
                var feet = turn.Value.At < pushedLegs ? Scene.Path[pushedLegs] : turn.Value.Feet;
                body.State.X = feet.X;
                body.State.Y = feet.Y;
                body.State.OnHazard = false;
                spring = turn.Value.Actor;
            }
            if (spring != null)
            {
                Jumping.ThrowUp(ref body.State, body.Settings, spring.Behavior.Height);
                witness.Acted(spring);
            }
            return turn != null;
        }

        // For a body that was not touching it in the last tick.
        void ArriveAt(Actor actor)
        {
            if (actor.Is("pickup") && !Progress.Used.Contains(actor)) Progress = Progress.Take(actor);
            else if (actor.Is("checkpoint")) Respawn = Rooms.FootOf(actor.Room, actor.Object);
            else if (!actor.Is("goal")) return;
            witness.Acted(actor);
        }

        void GoThrough(Actor door)
        {
            var room = RoomBehind(door);
            var target = TargetOf(door);
            witness.Acted(door);
            Put(Rooms.FootOf(room, target));
            body.State.OnHazard = !MakeRoomOnArrival();
            Touching.AddRange(room.Actors.Where(actor => actor.Object == target));
        }

        // Changes the room once the body's middle is in another. False if it has left every room, other than by the top.
        bool FollowRooms()
        {
            var settings = body.Settings;
            var box = new Edges(body.X - settings.Width / 2, body.Y - settings.Height, body.X + settings.Width / 2, body.Y);
            if (Scene.IsInside(box)) return true;
            double x = body.X, y = body.Y - settings.Height / 2;
            bool overlapsAny = false;
            foreach (var neighbour in Scene.Neighbours)
            {
                var room = neighbour.Edges;
                overlapsAny |= box.Right >= room.Left && box.Left < room.Right && box.Bottom >= room.Top && box.Top < room.Bottom;
                if (!(x >= room.Left && x < room.Right && y >= room.Top && y < room.Bottom)) continue;
                if (neighbour.Room == Scene.Room) return true;
                body.State.X -= neighbour.Shift.X;
                body.State.PreviousX -= neighbour.Shift.X;
                body.State.Y -= neighbour.Shift.Y;
                body.State.PreviousY -= neighbour.Shift.Y;
                body.State.FallFromY -= neighbour.Shift.Y;
                Enter(neighbour.Room);
                return true;
            }
            return overlapsAny || (body.Y <= Scene.Room.Edges.Top && !settings.TopDown);
        }

        Landing? SendBack(RespawnCause cause)
        {
            var from = new Spot { Room = Scene.Room, X = body.X, Y = body.Y };
            Put(Respawn);
            BeginAt(Respawn, Progress);
            MakeRoomNearby();
            witness.Respawned(cause, from);
            return null;
        }

        void Put(Spot spot)
        {
            body.State.PlaceAtRest(spot.X, spot.Y);
            if (spot.Room != Scene.Room) Enter(spot.Room);
        }

        void Enter(Room room)
        {
            Scene = SceneOf(room);
            body.Settings = Progress.SettingsIn(room);
            RoomTicks = 0;
            witness.EnteredRoom(room);
        }
    }
}
