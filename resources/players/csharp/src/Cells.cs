namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static Framefall.Detail.Axis;
    using static Framefall.Detail.Numbers;

    // An area, by its edges in pixels.
    struct Edges
    {
        public readonly double Left, Top, Right, Bottom;

        public Edges(double left, double top, double right, double bottom)
        {
            Left = left;
            Top = top;
            Right = right;
            Bottom = bottom;
        }
    }

    // A map's cells, as the sweeps and the body read them.
    class Cells
    {
        public readonly double TileWidth, TileHeight;
        public readonly int FirstColumn, LastColumn, FirstRow, LastRow;
        // An isometric map can only be seen from above.
        public readonly bool IsTopDown;
        // Where the corner of cell 0, 0 is. Only a grid that is laid over another has it elsewhere than at 0, 0.
        public double X, Y;
        // If it is set, a body that moves here adds each corner of its feet's path.
        public List<Offset> Path;
        public bool MayBeUnknown;
        // A mover that carries or pushes the body is not in its way.
        public Cells Ignored;

        readonly Func<int, int, CellShape> lookUp;

        public Cells(MapGrid extent, Func<int, int, CellShape> lookUp)
        {
            if (Projection.IsStaggered(extent)) throw Check.Error($"A {extent.Orientation} map cannot be played, only drawn.");
            IsTopDown = Projection.IsIsometric(extent);
            TileWidth = Check.AtLeast("tileWidth", IsTopDown ? extent.TileHeight : extent.TileWidth, 1);
            TileHeight = Check.AtLeast("tileHeight", extent.TileHeight, 1);
            FirstColumn = extent.OriginColumn;
            LastColumn = extent.OriginColumn + extent.Width - 1;
            FirstRow = extent.OriginRow;
            LastRow = extent.OriginRow + extent.Height - 1;
            this.lookUp = lookUp;
        }

        public static Cells OfMap(MapData map, Slopes slopes)
        {
            Check.Format(map.Name, map.Format, map.Version, "framefall.map");
            if (map.Collision == null) throw Check.Error($"\"{map.Name}\" has no collision. Expected an exported framefall.map.");
            var shapes = map.Legend.ToDictionary(pair => pair.Key, pair => ShapeOf(pair.Value, slopes));
            shapes["."] = CellShape.Empty;
            shapes["#"] = CellShape.Blocked;
            shapes["-"] = CellShape.OneWay;
            var byCharacter = shapes.Where(pair => pair.Key.Length == 1).ToDictionary(pair => pair.Key[0], pair => pair.Value);
            var rows = (string[])map.Collision.Clone();
            foreach (char character in rows.SelectMany(line => line))
                if (!byCharacter.ContainsKey(character)) throw Check.Unknown("collision character", character.ToString(), shapes.Keys);
            var extent = new MapGrid
            {
                TileWidth = map.TileWidth, TileHeight = map.TileHeight, Orientation = map.Orientation,
                OriginColumn = map.OriginColumn, OriginRow = map.OriginRow,
                Width = rows.Select(line => line.Length).DefaultIfEmpty().Max(), Height = rows.Length,
            };
            return new Cells(extent, (column, row) =>
            {
                string cells = rows[row - extent.OriginRow];
                int across = column - extent.OriginColumn;
                return across < cells.Length ? byCharacter[cells[across]] : CellShape.Empty;
            });
        }

        public virtual CellShape ShapeAt(int column, int row) => Has(column, row) ? lookUp(column, row) : CellShape.Empty;

        public bool Has(int column, int row) => column >= FirstColumn && column <= LastColumn && row >= FirstRow && row <= LastRow;

        public int ColumnAt(double x) => ToCell(Math.Floor((x - X) / TileWidth));

        public int RowAt(double y) => ToCell(Math.Floor((y - Y) / TileHeight));

        // Whether an area touches or overlaps the bounds.
        public bool Meets(Edges area) =>
            area.Right >= X + FirstColumn * TileWidth && area.Left <= X + (LastColumn + 1) * TileWidth &&
            area.Bottom >= Y + FirstRow * TileHeight && area.Top <= Y + (LastRow + 1) * TileHeight;

        // This grid, and after it those laid over it that the area meets.
        public Grids GridsIn(Edges area) => new Grids(this, OverlaidNear(area), area);

        // The traits of the cells that an area overlaps. One of no size still covers a cell, as in a sweep.
        public virtual Traits TraitsIn(double left, double top, double right, double bottom)
        {
            int toColumn = ToCell(Math.Ceiling((right - X - TouchPx) / TileWidth)) - 1;
            int toRow = ToCell(Math.Ceiling((bottom - Y - TouchPx) / TileHeight)) - 1;
            int fromColumn = Math.Max(Math.Min(ColumnAt(left + TouchPx), toColumn), FirstColumn);
            int fromRow = Math.Max(Math.Min(RowAt(top + TouchPx), toRow), FirstRow);
            var traits = Traits.None;
            for (int row = fromRow; row <= Math.Min(toRow, LastRow); row++)
                for (int column = fromColumn; column <= Math.Min(toColumn, LastColumn); column++) traits |= lookUp(column, row).Traits;
            return traits;
        }

        protected virtual Cells[] OverlaidNear(Edges area) => Array.Empty<Cells>();

        static CellShape ShapeOf(LegendEntry entry, Slopes slopes)
        {
            var shape = new CellShape(entry);
            if (entry.Floor == null || slopes == Slopes.Follow) return shape;
            return new CellShape((shape.Traits & ~Traits.Partial) | (entry.OneWay ? 0 : Traits.Blocked));
        }
    }

    // Its own enumerator, so that a foreach over it allocates nothing.
    struct Grids
    {
        readonly Cells under;
        readonly Cells[] overlaid;
        readonly Edges area;
        int next;

        public Grids(Cells under, Cells[] overlaid, Edges area)
        {
            this.under = under;
            this.overlaid = overlaid;
            this.area = area;
            next = -1;
        }

        public Cells Current => next == 0 ? under : overlaid[next - 1];

        public Grids GetEnumerator() => this;

        public bool MoveNext()
        {
            while (++next <= overlaid.Length)
                if (next == 0 || (Current != under.Ignored && Current.Meets(area))) return true;
            return false;
        }
    }
}
