namespace Framefall.Detail
{
    using System;
    using static Framefall.Detail.Axis;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    // What ended a move's vertical part.
    enum Stop { Nothing, Floor, Ceiling, Unknown }

    static class BodyMove
    {
        // Sweeps the body, and takes from its velocity what was stopped.
        public static Stop MoveBody(ref BodyState state, Cells cells, BodySettings settings, double dx, double dy, bool drop = false, bool follow = false)
        {
            // A stick's noise must not hang the body on a corner that it never gets onto.
            double across = Math.Abs(dx) > TouchPx ? dx : 0;
            var stop = MovePlainly(ref state, cells, settings, across, dy, drop) ?? MoveSwept(ref state, cells, settings, across, dy, drop, follow);
            cells.Path?.Add(new Offset(state.X, state.Y));
            return stop;
        }

        static Stop MoveSwept(ref BodyState state, Cells cells, BodySettings settings, double dx, double dy, bool drop, bool follow)
        {
            var trace = cells.TraceThrough(BoxOf(ref state, settings), dx, dy, drop, follow, cells.Path);
            state.OnHazard |= trace.Hazard;
            // Sums are taken from the feet, not back from the box, which would round a body that stands still.
            state.X = trace.HitX != null || trace.Waiting ? trace.X + settings.Width / 2 : state.X + dx;
            state.Y = trace.HitY != null || trace.Waiting || Math.Abs(trace.Feet - state.Y - dy) > TouchPx ? trace.Feet : state.Y + dy;
            if (trace.Waiting) return Stop.Unknown;
            if (trace.HitX != null) state.Vx = 0;
            if (trace.HitY == null) return Stop.Nothing;
            state.Vy = 0;
            return trace.Landed || trace.Lifted ? Stop.Floor : Stop.Ceiling;
        }

        // Most ticks fly through open air or walk along a flat floor, and need no sweep to tell where they end.
        static Stop? MovePlainly(ref BodyState state, Cells cells, BodySettings settings, double dx, double dy, bool drop)
        {
            if (Math.Abs(dx) > cells.TileWidth || Math.Abs(dy) > cells.TileHeight) return null;
            double y = state.Y;
            double left = state.X - settings.Width / 2 + Min(dx, 0) - SkinPx;
            double right = state.X + settings.Width / 2 + Max(dx, 0) + SkinPx;
            if (cells.TraitsIn(left, y - settings.Height + Min(dy, 0) - SkinPx, right, y).Has(~Traits.Ladder)) return null;
            var below = cells.TraitsIn(left, y, right, y + Max(dy, 0) + SkinPx) & ~Traits.Ladder;
            bool walks = dy > 0 && !below.Has(~(Traits.Blocked | Traits.OneWay)) && IsOnFlatTop(ref state, cells, settings.Width, drop);
            if (below != Traits.None && !walks) return null;
            state.X += dx;
            state.Y = walks ? ToCell(Round(y / cells.TileHeight)) * cells.TileHeight : y + dy;
            if (walks) state.Vy = 0;
            return walks ? Stop.Floor : Stop.Nothing;
        }

        public static bool IsSupported(ref BodyState state, Cells cells, BodySettings settings, bool drop)
        {
            if (IsOnFlatTop(ref state, cells, settings.Width, drop)) return true;
            double left = state.X - settings.Width / 2;
            if (!cells.TraitsIn(left, state.Y - SkinPx, left + settings.Width, state.Y + SkinPx).Has(Traits.Partial)) return false;
            return Surroundings.IsKnown(Surroundings.Survey(cells, new Outline(settings.Width, settings.Height), left, state.Y, 0, drop).Floor);
        }

        // Whether a wall lies against its left (-1) or its right (1).
        public static bool IsAtWall(ref BodyState state, Cells cells, BodySettings settings, double side)
        {
            double edge = state.X + side * settings.Width / 2;
            if (!cells.TraitsIn(edge - SkinPx, state.Y - settings.Height, edge + SkinPx, state.Y).Has(Traits.Blocked | Traits.Partial)) return false;
            var outline = new Outline(settings.Width, settings.Height);
            return Surroundings.IsKnown(Surroundings.Survey(cells, outline, state.X - settings.Width / 2, state.Y, side, false).Wall);
        }

        static bool IsOnFlatTop(ref BodyState state, Cells cells, double width, bool drop)
        {
            double top = Round(state.Y / cells.TileHeight) * cells.TileHeight;
            if (Math.Abs(top - state.Y) > TouchPx) return false;
            var traits = cells.TraitsIn(state.X - width / 2, top, state.X + width / 2, top + cells.TileHeight);
            return traits.Has(Traits.Blocked) || (!drop && (traits & (Traits.OneWay | Traits.Partial)) == Traits.OneWay);
        }

        // The traits of the cells that the body overlaps.
        public static Traits TraitsAround(ref BodyState state, Cells cells, BodySettings settings) =>
            cells.TraitsIn(state.X - settings.Width / 2, state.Y - settings.Height, state.X + settings.Width / 2, state.Y);

        // A body put with the middle of its feet on a slope has a corner in it. It is stood on the slope, not let through.
        public static void StandOnSlope(ref BodyState state, Cells cells, BodySettings settings)
        {
            var outline = new Outline(settings.Width, settings.Height);
            double left = state.X - settings.Width / 2, feet = state.Y;
            for (int row = cells.RowAt(feet); row >= cells.RowAt(feet - SkinPx) - 1; row--)
            {
                for (int column = cells.ColumnAt(left); column <= cells.ColumnAt(left + settings.Width); column++)
                {
                    var shape = cells.ShapeAt(column, row);
                    outline.MoveTo(cells, column, row, shape);
                    if ((shape.Traits & ~(Traits.Ladder | Traits.Hazard)) != Traits.Partial || !outline.Spans(left)) continue;
                    double underMiddle = outline.InclineAt(left) + Math.Abs(outline.Gradient) * settings.Width / 2;
                    if (state.Y <= underMiddle + SkinPx && feet < outline.Bottom) feet = Min(feet, outline.TopAt(left));
                }
            }
            if (feet < state.Y - SkinPx) state.Y = cells.TraceThrough(BoxOf(ref state, settings), 0, feet - state.Y).Feet;
        }

        public static bool IsOffMap(ref BodyState state, Cells cells, BodySettings settings)
        {
            if (cells.RowAt(state.Y - settings.Height) > cells.LastRow) return true;
            if (!settings.TopDown) return false;
            double half = settings.Width / 2;
            bool isBeside = cells.ColumnAt(state.X + half) < cells.FirstColumn || cells.ColumnAt(state.X - half) > cells.LastColumn;
            return isBeside || cells.RowAt(state.Y) < cells.FirstRow;
        }

        public static Box BoxOf(ref BodyState state, BodySettings settings) =>
            new Box(state.X - settings.Width / 2, state.Y - settings.Height, settings.Width, settings.Height);
    }
}
