namespace Framefall.Detail
{
    using System;
    using System.Linq;
    using static Framefall.Detail.BodyMove;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;
    using static Framefall.Detail.Ticks;

    static class Climbing
    {
        // A ladder is held by the body's middle. One that is still rising takes none, or it could never jump off.
        public static bool GrabsLadder(ref BodyState state, Cells cells, BodySettings settings, double moveY)
        {
            if (moveY == 0 || state.Vy < 0) return false;
            if (moveY < 0) return HighestRung(ref state, cells, settings, -SkinPx) != null;
            return IsRung(cells, cells.ColumnAt(state.X), cells.RowAt(state.Y + SkinPx));
        }

        public static bool HoldsLadder(ref BodyState state, Cells cells, BodySettings settings) => HighestRung(ref state, cells, settings, SkinPx) != null;

        // One tick on a ladder. The body lets go where it steps onto a floor, at either end.
        public static Stop Climb(ref BodyState state, Cells cells, BodySettings settings, BodyInput input)
        {
            int column = cells.ColumnAt(state.X);
            state.Vx = Tilt(input.Move) * settings.ClimbSpeed;
            state.Vy = Tilt(input.MoveY) * settings.ClimbSpeed;
            double wanted = state.Vy * TickSeconds;
            double toTop = wanted < 0 ? LadderTop(ref state, cells, settings, state.Y + wanted) - state.Y : -Infinity;
            double toFoot = wanted > 0 ? LadderFoot(ref state, cells, state.Y + wanted) - state.Y : Infinity;
            double dy = Min(Max(wanted, Min(toTop, 0)), toFoot);
            var stop = MoveBody(ref state, cells, settings, state.Vx * TickSeconds, dy, drop: toFoot < Infinity);
            if (stop == Stop.Unknown) return stop;

            bool isAtTop = wanted <= toTop + SkinPx;
            bool isAtFoot = stop == Stop.Floor && !IsRung(cells, column, cells.RowAt(state.Y + SkinPx));
            if (stop != Stop.Nothing && !isAtFoot && input.Move == 0) Centre(ref state, cells, settings, column);
            if (isAtTop) state.Vy = 0;
            state.Grounded = (isAtTop || isAtFoot) && IsSupported(ref state, cells, settings, false);
            state.Climbing = !state.Grounded;
            state.Thrown = state.Jumping = false;
            state.CoyoteTicks = state.FallTicks = 0;
            state.FallFromY = state.Y;
            return stop;
        }

        // Eases a body that has caught on the rim of a shaft into it.
        static void Centre(ref BodyState state, Cells cells, BodySettings settings, int column)
        {
            double reach = settings.ClimbSpeed * TickSeconds;
            double offset = (column + 0.5) * cells.TileWidth - state.X;
            MoveBody(ref state, cells, settings, Min(Max(offset, -reach), reach), 0);
        }

        // Where the ladder that the body holds ends, looking no higher than a limit.
        static double LadderTop(ref BodyState state, Cells cells, BodySettings settings, double limitY)
        {
            int? highest = HighestRung(ref state, cells, settings, SkinPx);
            if (highest == null) return state.Y;
            int row = highest.Value;
            while (row * cells.TileHeight >= limitY - SkinPx && IsRung(cells, cells.ColumnAt(state.X), row - 1)) row--;
            return row * cells.TileHeight;
        }

        // Where the ladder under the feet ends, looking no lower than a limit. Infinity if there is none.
        static double LadderFoot(ref BodyState state, Cells cells, double limitY)
        {
            int firstRow = cells.RowAt(state.Y + SkinPx), row = firstRow;
            while ((row == firstRow || row * cells.TileHeight <= limitY) && IsRung(cells, cells.ColumnAt(state.X), row)) row++;
            return row > firstRow ? row * cells.TileHeight : Infinity;
        }

        // The highest row of ladder between the head and some way below the feet.
        static int? HighestRung(ref BodyState state, Cells cells, BodySettings settings, double pastFeet)
        {
            int lastRow = Math.Min(cells.RowAt(state.Y + pastFeet), cells.LastRow);
            for (int row = Math.Max(cells.RowAt(state.Y - settings.Height + SkinPx), cells.FirstRow); row <= lastRow; row++)
                if (IsRung(cells, cells.ColumnAt(state.X), row)) return row;
            return null;
        }

        // A one-way tile that a ladder leads up to is that ladder's top.
        static bool IsRung(Cells cells, int column, int row)
        {
            var traits = cells.ShapeAt(column, row).Traits;
            return traits.Has(Traits.Ladder) || (traits == Traits.OneWay && cells.ShapeAt(column, row + 1).Traits.Has(Traits.Ladder));
        }
    }
}
