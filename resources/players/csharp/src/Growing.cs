namespace Framefall.Detail
{
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    // A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.
    static class Growing
    {
        // Eases a body that had the size of `from` out of the way of what is round it. False if it does not fit.
        public static bool Grow(ref BodyState state, Cells cells, BodySettings from, BodySettings to)
        {
            double width = Min(from.Width, to.Width), height = Min(from.Height, to.Height);
            return Widen(ref state, cells, new Box(state.X - width / 2, state.Y - height, width, height), to.Width - width)
                && Heighten(ref state, cells, new Box(state.X - to.Width / 2, state.Y - height, to.Width, height), to.Height - height);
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
