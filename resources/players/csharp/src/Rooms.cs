// What a playthrough reads from its maps, once.

namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static Framefall.Detail.Numbers;

    // The middle of the feet, in a room's own pixels.
    struct Spot
    {
        public Room Room;
        public double X, Y;
    }

    // Its edges, and all that it holds, are in its own pixels.
    sealed class Room
    {
        public string Name;
        // Where its own 0, 0 lies in the world.
        public Offset Origin;
        public double Depth;
        public Edges Edges;
        public Cells Cells;
        public MapHeader Map;
        public ObjectData[] Objects;
        public readonly List<Actor> Actors = new List<Actor>();
    }

    // An object that has a behaviour.
    sealed class Actor
    {
        public ObjectData Object;
        public BehaviorData Behavior;
        public Edges Edges;
        public Room Room;
        // A mover's.
        public Track Track;

        public bool Is(string kind) => Behavior.Kind == kind;
    }

    static class Rooms
    {
        // A point that was put on a floor by eye may lie a little way into it, so it counts this far around, in tiles.
        const double PointRadius = 0.25;
        // Sines differ in their last bits from one engine to the next, so a turned box is rounded.
        const double TurnedStepsPerPixel = 1024;

        static readonly string[] Kinds = { "pickup", "lock", "door", "checkpoint", "spring", "mover", "goal" };
        static readonly string[] MoverKinds = { "blocked", "oneWay", "hazard" };

        // The room where play begins comes first.
        public static Room[] Read(RoomsData world, IDictionary<string, MapData> maps)
        {
            Check.Format(world.Name, world.Format, world.Version, "framefall.rooms", newest: 1);
            var rooms = Array.ConvertAll(world.Rooms, data =>
            {
                MapData map;
                if (!maps.TryGetValue(data.Name, out map)) throw Check.Unknown("map of the room", data.Name, maps.Keys);
                var room = Read(map, new TileMap(map).Cells);
                room.Name = data.Name;
                room.Depth = data.Depth;
                // A world is laid out as it is seen, and played on the ground.
                room.Origin = Projection.Unproject(map, new Offset(data.X, data.Y));
                if (map.Orientation == null) room.Edges = new Edges(data.Left, data.Top, data.Left + data.Width, data.Top + data.Height);
                return room;
            });
            var start = Named(rooms, world.Start);
            return rooms.OrderBy(each => each != start).ToArray();
        }

        public static Room Read(MapHeader map, Cells cells)
        {
            var room = new Room
            {
                Name = map.Name,
                Edges = new Edges(
                    cells.FirstColumn * cells.TileWidth, cells.FirstRow * cells.TileHeight,
                    (cells.LastColumn + 1) * cells.TileWidth, (cells.LastRow + 1) * cells.TileHeight),
                Cells = cells,
                Map = map,
                Objects = map.Layers.SelectMany(layer => layer.Objects).ToArray(),
            };
            foreach (var data in room.Objects)
            {
                // An object of type "goal" is one without saying so.
                var behavior = data.Behavior ?? (data.Type?.Trim().ToLowerInvariant() == "goal" ? new BehaviorData { Kind = "goal" } : null);
                if (behavior == null) continue;
                string label = new[] { data.Name, data.Id, data.Type }.FirstOrDefault(each => !string.IsNullOrEmpty(each));
                CheckBehavior(behavior, $"\"{label}\" in \"{map.Name}\"");
                var track = behavior.Kind == "mover" ? new Track(behavior.Path, behavior.PeriodMs) : null;
                room.Actors.Add(new Actor { Object = data, Behavior = behavior, Edges = BoxOfObject(data, cells), Room = room, Track = track });
            }
            return room;
        }

        public static Room Named(Room[] rooms, string name)
        {
            var found = Array.Find(rooms, room => room.Name == name);
            if (found != null) return found;
            throw Check.Unknown("room", name, rooms.Select(room => room.Name));
        }

        // The middle of its bottom edge, where a door or a checkpoint puts the feet.
        public static Spot FootOf(Room room, ObjectData data)
        {
            var edges = EdgesOf(data);
            return new Spot { Room = room, X = (edges.Left + edges.Right) / 2, Y = edges.Bottom };
        }

        public static Edges EdgesAround(IEnumerable<Offset> points) => points.Aggregate(
            new Edges(Infinity, Infinity, -Infinity, -Infinity),
            (edges, at) => new Edges(Min(edges.Left, at.X), Min(edges.Top, at.Y), Max(edges.Right, at.X), Max(edges.Bottom, at.Y)));

        // The box that play takes an object to have.
        static Edges BoxOfObject(ObjectData data, Cells cells)
        {
            var edges = EdgesOf(data);
            double radius = edges.Left == edges.Right && edges.Top == edges.Bottom ? PointRadius * Min(cells.TileWidth, cells.TileHeight) : 0;
            return new Edges(edges.Left - radius, edges.Top - radius, edges.Right + radius, edges.Bottom + radius);
        }

        static void CheckBehavior(BehaviorData behavior, string where)
        {
            if (!Kinds.Contains(behavior.Kind)) throw Check.Unknown($"behavior of {where}:", behavior.Kind, Kinds);
            if (behavior.Kind == "spring") Check.AtLeast($"The height of {where}", behavior.Height, 0);
            if (behavior.Kind != "mover") return;
            Check.AtLeast($"The periodMs of {where}", behavior.PeriodMs, 1);
            if (!MoverKinds.Contains(behavior.Acts)) throw Check.Unknown($"way to act of {where}:", behavior.Acts, MoverKinds);
        }

        static Edges EdgesOf(ObjectData data)
        {
            double left = -data.Pivot[0], top = -data.Pivot[1], right = left + data.Width, bottom = top + data.Height;
            var box = new[] { new[] { left, top }, new[] { right, top }, new[] { right, bottom }, new[] { left, bottom } };
            var corners = (data.Points.Length > 0 ? data.Points : box).Select(corner => Turned(corner[0], corner[1], data.Rotation));
            return EdgesAround(corners.Select(corner => new Offset(data.X + corner.X, data.Y + corner.Y)));
        }

        static Offset Turned(double x, double y, double degrees)
        {
            if (degrees == 0) return new Offset(x, y);
            double cos = Math.Cos(degrees * Math.PI / 180), sin = Math.Sin(degrees * Math.PI / 180);
            return new Offset(Rounded(x * cos - y * sin), Rounded(x * sin + y * cos));
        }

        static double Rounded(double pixels) => Round(pixels * TurnedStepsPerPixel) / TurnedStepsPerPixel;
    }
}
