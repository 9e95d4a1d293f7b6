namespace Framefall
{
    using System;
    using System.Linq;
    using static Framefall.Detail.Numbers;

    /// <summary>Where a map's cells lie in its picture, as in Tiled. Only on an isometric map does that differ from the ground.</summary>
    public static class Projection
    {
        /// <summary>From the ground to the picture. It is linear, so it serves for directions too.</summary>
        public static Offset Project(MapGrid grid, Offset at) =>
            IsIsometric(grid) ? new Offset((at.X - at.Y) * grid.TileWidth / (2 * grid.TileHeight), (at.X + at.Y) / 2) : at;

        public static Offset Unproject(MapGrid grid, Offset at)
        {
            if (!IsIsometric(grid)) return at;
            double across = at.X * grid.TileHeight / grid.TileWidth;
            return new Offset(at.Y + across, at.Y - across);
        }

        /// <summary>The upright box round a cell, in whole pixels of the picture. A tile stands on its bottom left corner.</summary>
        public static Box CellBox(MapGrid grid, int column, int row)
        {
            double width = grid.TileWidth, height = grid.TileHeight;
            if (IsIsometric(grid))
                return new Box(ToCell(Math.Ceiling((column - row - 1) * width / 2)), Math.Floor((column + row) * height / 2) + ((int)height & 1), width, height);
            if (!IsStaggered(grid)) return new Box(column * width, row * height, width, height);
            var cell = new StaggeredCell(grid);
            if (grid.StaggerAxis == "x")
                return new Box(column * cell.Step, 2 * row * cell.Half + (IsShifted(grid, column) ? cell.Half : 0), cell.Step + cell.Tip, 2 * cell.Half);
            // An odd side leaves an even tile a pixel taller than its hexagon.
            double tallest = Max(cell.Step + cell.Tip, (int)height & ~1);
            return new Box(2 * column * cell.Half + (IsShifted(grid, row) ? cell.Half : 0), row * cell.Step, 2 * cell.Half, tallest);
        }

        /// <summary>The upright box round an area of cells, in the picture.</summary>
        public static Box AreaBox(MapGrid grid, int x, int y, int width, int height)
        {
            double tileWidth = grid.TileWidth, tileHeight = grid.TileHeight;
            if (IsIsometric(grid))
            {
                double left = ToCell(Math.Ceiling((x - y - height) * tileWidth / 2)), side = (width + height) / 2.0;
                return new Box(left, Math.Floor((x + y) * tileHeight / 2), Math.Floor(side * tileWidth), Math.Floor(side * tileHeight));
            }
            if (!IsStaggered(grid)) return new Box(x * tileWidth, y * tileHeight, width * tileWidth, height * tileHeight);
            var cell = new StaggeredCell(grid);
            var first = CellBox(grid, x, y);
            if (grid.StaggerAxis == "x")
                return new Box(first.X, width > 1 ? 2 * y * cell.Half : first.Y, width * cell.Step + cell.Tip, (2 * height + (width > 1 ? 1 : 0)) * cell.Half);
            return new Box(height > 1 ? 2 * x * cell.Half : first.X, first.Y, (2 * width + (height > 1 ? 1 : 0)) * cell.Half, height * cell.Step + cell.Tip);
        }

        /// <summary>Visits an area's columns and rows in the order that their tiles are drawn.</summary>
        public static void ForEachInDrawOrder(MapGrid grid, int x, int y, int width, int height, Action<int, int> visit)
        {
            int right = x + width, bottom = y + height;
            if (IsIsometric(grid))
            {
                for (int depth = x + y; depth < right + bottom - 1; depth++)
                    for (int column = Math.Max(x, depth - bottom + 1); column <= Math.Min(right - 1, depth - y); column++) visit(column, depth - column);
            }
            else if (IsStaggered(grid) && grid.StaggerAxis == "x")
            {
                int shift = IsShifted(grid, x) ? 1 : 0;
                for (int row = y; row < bottom; row++)
                {
                    for (int column = x + shift; column < right; column += 2) visit(column, row);
                    for (int column = x + 1 - shift; column < right; column += 2) visit(column, row);
                }
            }
            else
            {
                string order = grid.Orientation == null ? grid.RenderOrder : null;
                bool leftward = order == "left-down" || order == "left-up", upward = order == "right-up" || order == "left-up";
                for (int down = 0; down < height; down++)
                    for (int across = 0; across < width; across++) visit(leftward ? right - 1 - across : x + across, upward ? bottom - 1 - down : y + down);
            }
        }

        internal static bool IsIsometric(MapGrid grid) => grid.Orientation == "isometric";

        // Every other row or column is shifted by half a cell. Such a map cannot be played.
        internal static bool IsStaggered(MapGrid grid) => grid.Orientation == "staggered" || grid.Orientation == "hexagonal";

        static bool IsShifted(MapGrid grid, int line) => (line & 1) == (grid.StaggerIndex == "even" ? 0 : 1);

        // In whole pixels. A line is a row or, if the axis is x, a column.
        struct StaggeredCell
        {
            // Half the way from one cell of a line to the next, the way to the next line, and how far its ends reach into that.
            public readonly double Half, Step, Tip;

            public StaggeredCell(MapGrid grid)
            {
                double along = grid.StaggerAxis == "x" ? grid.TileHeight : grid.TileWidth;
                double across = grid.StaggerAxis == "x" ? grid.TileWidth : grid.TileHeight;
                double side = grid.Orientation == "hexagonal" ? grid.HexSideLength : 0;
                Tip = Math.Truncate((across - side) / 2);
                Half = Max(1, (int)along >> 1);
                Step = Max(1, Tip + side);
            }
        }
    }
}
