namespace Framefall
{
    using System;
    using Framefall.Detail;

    /// <summary>Whether a box follows a slope, or meets it as a whole tile.</summary>
    public enum Slopes { Follow, AsFullTiles }

    /// <summary>A map's collision. A box swept through it never passes a blocked tile or a slope, however far it moves. Outside it is empty.</summary>
    public class TileMap
    {
        internal readonly Cells Cells;

        public TileMap(MapData map, Slopes slopes = Slopes.Follow)
        {
            Cells = Cells.OfMap(map, slopes);
        }

        /// <summary>For cells that are kept some other way, or that change. The lookup takes the world's column and row, within the bounds.</summary>
        public TileMap(MapGrid bounds, Func<int, int, CellShape> shapeAt)
        {
            Cells = new Cells(bounds, shapeAt) { MayBeUnknown = true };
        }

        /// <summary>On the ground: an isometric map's cells are TileHeight square there.</summary>
        public double TileWidth => Cells.TileWidth;

        public double TileHeight => Cells.TileHeight;

        /// <summary>Takes the world's column and row.</summary>
        public CellKind CellAt(int column, int row) => ShapeAt(column, row).Kind;

        public CellShape ShapeAt(int column, int row) => Cells.ShapeAt(column, row);

        /// <summary>
        /// Moves a box in a straight line. At a contact that axis stops on the tile's face, and the other goes on.
        /// A tile that the box already overlaps is ignored. With <paramref name="drop"/>, it falls through one-way tiles.
        /// With <paramref name="follow"/>, it keeps to the ground where that slopes down, unless it is rising.
        /// </summary>
        public SweepResult Sweep(Box box, double dx, double dy, bool drop = false, bool follow = false)
        {
            var trace = Trace(box, dx, dy, drop, follow);
            return new SweepResult { X = trace.X, Y = trace.Y, Landed = trace.Landed, StoppedX = trace.HitX != null, StoppedY = trace.HitY != null };
        }

        /// <summary>The same as <see cref="Sweep"/>, and also tells which tiles were hit, and where.</summary>
        public SweepTrace Trace(Box box, double dx, double dy, bool drop = false, bool follow = false)
        {
            CheckBox(box);
            return Cells.TraceThrough(box, Check.Finite("dx", dx), Check.Finite("dy", dy), drop, follow);
        }

        /// <summary>False while the box overlaps a chunk that is not loaded.</summary>
        public bool IsKnown(Box box)
        {
            CheckBox(box);
            return !Cells.TraitsIn(box.X, box.Y, box.X + box.Width, box.Y + box.Height).Has(Traits.Unknown);
        }

        static void CheckBox(Box box)
        {
            Check.Finite("The box's x", box.X);
            Check.Finite("The box's y", box.Y);
            Check.AtLeast("The box's width", box.Width, 0);
            Check.AtLeast("The box's height", box.Height, 0);
        }
    }
}

namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    static class Tracing
    {
        const Traits OffGrid = Traits.Partial | Traits.Hazard;

        // Walks the grid, which is exact and quick, and starts over by sliding if that comes by anything that is off the grid.
        // To the path it adds the middle of the feet at each corner on the way.
        public static SweepTrace TraceThrough(this Cells cells, Box box, double dx, double dy, bool drop = false, bool follow = false, List<Offset> path = null)
        {
            var onGrid = SweepOnGrid(cells, box, dx, dy, drop, follow);
            if (onGrid == null) return new Slide(cells, box, dx, dy, drop, follow, path).Run();
            Contact? hitX = onGrid.Value.HitX, hitY = onGrid.Value.HitY;
            // Once one axis has stopped the path is straight, and the other can only end it.
            bool isWallFirst = hitX != null && (hitY == null || Math.Abs(hitX.Value.Y - box.Y) < Math.Abs(hitY.Value.Y - box.Y));
            var corner = isWallFirst ? hitX : hitY;
            if (corner != null) path?.Add(new Offset(corner.Value.X + box.Width / 2, corner.Value.Y + box.Height));
            return onGrid.Value;
        }

        static SweepTrace? SweepOnGrid(Cells cells, Box box, double dx, double dy, bool drop, bool follow)
        {
            double left = box.X - SkinPx, top = box.Y - SkinPx, right = box.X + box.Width + SkinPx, bottom = box.Y + box.Height + SkinPx;
            if (cells.TraitsIn(left, top, right, bottom).Has(OffGrid)) return null;
            foreach (var grid in cells.GridsIn(new Edges(left + Min(dx, 0), top + Min(dy, 0), right + Max(dx, 0), bottom + Max(dy, 0))))
                if (grid != cells) return null;

            var sweep = new Sweep(cells, box, dx, dy, drop);
            var trace = sweep.Run();
            var underfoot = follow ? cells.TraitsIn(Min(box.X, trace.X), trace.Feet, Max(box.X, trace.X) + box.Width, trace.Feet + SkinPx) : Traits.None;
            return sweep.TraitsSeen.Has(OffGrid) || underfoot.Has(Traits.Partial) ? (SweepTrace?)null : trace;
        }
    }
}
