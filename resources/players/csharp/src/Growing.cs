namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    // A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.
    static class Growing
    {
        // How many places GrowNearby finds before it gives up.
        const int MostPlaces = 1024;
        static readonly Offset[] Ways = { new Offset(-1, 0), new Offset(1, 0), new Offset(0, -1), new Offset(0, 1) };

        // Eases a body that had the size of `from` out of the way of what is round it. False if it does not fit.
        public static bool Grow(ref BodyState state, Cells cells, BodySettings from, BodySettings to)
        {
            double width = Min(from.Width, to.Width), height = Min(from.Height, to.Height);
            return Widen(ref state, cells, new Box(state.X - width / 2, state.Y - height, width, height), to.Width - width)
                && Heighten(ref state, cells, new Box(state.X - to.Width / 2, state.Y - height, to.Width, height), to.Height - height);
        }

        // Puts it at the nearest place in the room where it can stand at its new size. The old box feels its way there by half
        // tiles, through no wall, lock or hazard. If there is none, it is put at the spot.
        public static void GrowNearby(ref BodyState state, Cells cells, Spot spot, BodySettings from, BodySettings to)
        {
            double width = Min(from.Width, to.Width), height = Min(from.Height, to.Height);
            var edges = spot.Room.Edges;
            double step = Min(spot.Room.Cells.TileWidth, spot.Room.Cells.TileHeight) / 2;
            var places = new List<Offset> { new Offset(spot.X, spot.Y) };
            var seen = new HashSet<double> { 0 };
            for (int at = 0; at < places.Count; at++)
            {
                state.PlaceAtRest(places[at].X, places[at].Y);
                var box = new Box(state.X - width / 2, state.Y - height, width, height);
                if (Grow(ref state, cells, from, to) && StandsSafely(ref state, cells, to)) return;
                foreach (var way in Ways)
                {
                    var end = cells.TraceThrough(box, way.X * step, way.Y * step, drop: true);
                    double x = end.X + width / 2, y = end.Feet;
                    if (end.Hazard || x < edges.Left || x > edges.Right || y <= edges.Top || y > edges.Bottom) continue;
                    double key = Math.Floor((x - spot.X) / step + 0.5) * 4 * MostPlaces + Math.Floor((y - spot.Y) / step + 0.5);
                    if (places.Count < MostPlaces && seen.Add(key)) places.Add(new Offset(x, y));
                }
            }
            state.PlaceAtRest(spot.X, spot.Y);
        }

        static bool StandsSafely(ref BodyState state, Cells cells, BodySettings settings)
        {
            var box = new Box(state.X - settings.Width / 2, state.Y - settings.Height, settings.Width, settings.Height);
            var end = cells.TraceThrough(box, 0, settings.TopDown ? 0 : 1);
            return (end.Landed || settings.TopDown) && !end.Hazard;
        }

        // The old box slides left, right and left again, and the new one takes the span that it has swept.
        static bool Widen(ref BodyState state, Cells cells, Box box, double by)
        {
            if (by == 0) return true;
            var first = cells.TraceThrough(box, -by / 2, 0);
            var right = cells.TraceThrough(new Box(first.X, first.Y, box.Width, box.Height), by, 0);
            var left = cells.TraceThrough(new Box(right.X, right.Y, box.Width, box.Height), -by, 0);
            if (left.HitX != null && right.X - left.X < by - SkinPx) return false;
            if (first.HitX != null || right.HitX != null) state.X = left.X + (box.Width + by) / 2;
            if (left.Feet < state.Y - SkinPx) state.Y = left.Feet;
            return true;
        }

        static bool Heighten(ref BodyState state, Cells cells, Box box, double by)
        {
            var up = cells.TraceThrough(box, 0, -by);
            double lacking = by - (box.Y - up.Y);
            if (up.HitY == null || lacking <= SkinPx) return true;
            var down = cells.TraceThrough(box, 0, lacking);
            if (down.Y - box.Y < lacking - SkinPx) return false;
            state.Y = down.Feet;
            return true;
        }
    }
}
