namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static Framefall.Detail.Numbers;

    // A lock or a mover, as a grid of one cell.
    sealed class Block : Cells
    {
        public readonly Actor Actor;

        readonly Offset home;

        public Block(Actor actor, Offset shift) : base(SizeOf(actor.Edges), Always(ShapeOf(actor)))
        {
            Actor = actor;
            home = new Offset(actor.Edges.Left + shift.X, actor.Edges.Top + shift.Y);
            MoveTo(new Offset());
        }

        public CellShape Shape => ShapeAt(0, 0);

        // Takes an offset from its own place.
        public void MoveTo(Offset offset)
        {
            X = home.X + offset.X;
            Y = home.Y + offset.Y;
        }

        static MapGrid SizeOf(Edges edges) =>
            new MapGrid { TileWidth = Max(edges.Right - edges.Left, 1), TileHeight = Max(edges.Bottom - edges.Top, 1), Width = 1, Height = 1 };

        static CellShape ShapeOf(Actor actor)
        {
            string acts = actor.Is("mover") ? actor.Behavior.Acts : "blocked";
            return acts == "blocked" ? CellShape.Blocked : acts == "oneWay" ? CellShape.OneWay : CellShape.Hazard;
        }

        static Func<int, int, CellShape> Always(CellShape shape) => (column, row) => shape;
    }

    // A room, with its edges in another room's pixels.
    sealed class Neighbour
    {
        public readonly Room Room;
        public readonly Edges Edges;
        public readonly Offset Shift;
        // Its cells lie on the other room's grid.
        public readonly bool IsAligned;
        // One of its objects can be touched from inside the other room.
        public readonly bool ReachesIn;

        public Neighbour(Room own, Room room)
        {
            double x = room.Origin.X - own.Origin.X, y = room.Origin.Y - own.Origin.Y;
            double tileWidth = own.Cells.TileWidth, tileHeight = own.Cells.TileHeight;
            Room = room;
            Shift = new Offset(x, y);
            Edges = new Edges(room.Edges.Left + x, room.Edges.Top + y, room.Edges.Right + x, room.Edges.Bottom + y);
            IsAligned = room.Cells.TileWidth == tileWidth && room.Cells.TileHeight == tileHeight && x % tileWidth == 0 && y % tileHeight == 0;
            ReachesIn = room == own || room.Actors.Select(actor => actor.Edges).Any(box =>
                box.Left + x < own.Edges.Right && box.Right + x > own.Edges.Left && box.Top + y < own.Edges.Bottom && box.Bottom + y > own.Edges.Top);
        }
    }

    // All that a body can run into while it is in one room, in that room's pixels: the cells of every room of its depth,
    // and their locks and movers. What does not lie on the room's grid is laid over it.
    sealed class Scene : Cells
    {
        public readonly Room Room;
        // The room itself comes first.
        public readonly Neighbour[] Neighbours;
        // Those of the room itself. Other rooms' stand at their own places.
        public readonly Block[] Movers;
        public readonly bool HasLocks;

        readonly Cells[] all;
        // Those that are not open, and the part of them that can be met inside the room.
        Cells[] overlaid, inside;
        Actor[] opened;

        public Scene(Room room, Room[] rooms) : this(NeighboursOf(room, rooms)) { }

        Scene(Neighbour[] neighbours) : base(ExtentOf(neighbours), (column, row) => ShapeAmong(neighbours, column, row))
        {
            Room = neighbours[0].Room;
            Neighbours = neighbours;
            MayBeUnknown = neighbours.Any(each => each.Room.Cells.MayBeUnknown);
            Path = new List<Offset>();
            var blocks = neighbours
                .SelectMany(each => each.Room.Actors.Where(actor => actor.Is("lock") || actor.Is("mover")).Select(actor => new Block(actor, each.Shift)))
                .ToArray();
            Movers = Array.FindAll(blocks, block => block.Actor.Room == Room && block.Actor.Track != null);
            HasLocks = blocks.Any(block => block.Actor.Track == null);
            all = neighbours.Where(each => !each.IsAligned).Select(ShiftedCells).Concat(blocks).ToArray();
            Open(new Actor[0]);
        }

        // Makes the locks among these actors open, and all others closed.
        public void Open(Actor[] actors)
        {
            if (actors == opened) return;
            opened = actors;
            overlaid = Array.FindAll(all, grid => !opened.Contains((grid as Block)?.Actor));
            inside = Array.FindAll(overlaid, grid => (grid as Block)?.Actor.Room == Room || grid.Meets(Room.Edges));
        }

        public bool IsInside(Edges area) =>
            area.Left >= Room.Edges.Left && area.Right <= Room.Edges.Right && area.Top >= Room.Edges.Top && area.Bottom <= Room.Edges.Bottom;

        public override CellShape ShapeAt(int column, int row) => Room.Cells.Has(column, row) ? Room.Cells.ShapeAt(column, row) : base.ShapeAt(column, row);

        public override Traits TraitsIn(double left, double top, double right, double bottom)
        {
            var area = new Edges(left, top, right, bottom);
            var traits = IsInside(area) ? Room.Cells.TraitsIn(left, top, right, bottom) : base.TraitsIn(left, top, right, bottom);
            foreach (var grid in GridsIn(area))
            {
                if (grid == this) continue;
                var own = grid.TraitsIn(left, top, right, bottom);
                traits |= (own.Has(Traits.Obstacle) ? Traits.Partial : 0) | (own & Traits.Hazard);
            }
            return traits;
        }

        protected override Cells[] OverlaidNear(Edges area) => IsInside(area) ? inside : overlaid;

        static Neighbour[] NeighboursOf(Room room, Room[] rooms) =>
            rooms.Where(other => other.Depth == room.Depth).OrderBy(other => other != room).Select(other => new Neighbour(room, other)).ToArray();

        static MapGrid ExtentOf(Neighbour[] neighbours)
        {
            var own = neighbours[0].Room.Cells;
            int column = ToCell(Math.Floor(neighbours.Min(each => each.Edges.Left) / own.TileWidth));
            int row = ToCell(Math.Floor(neighbours.Min(each => each.Edges.Top) / own.TileHeight));
            return new MapGrid
            {
                TileWidth = own.TileWidth, TileHeight = own.TileHeight, OriginColumn = column, OriginRow = row,
                Width = ToCell(Math.Ceiling(neighbours.Max(each => each.Edges.Right) / own.TileWidth)) - column,
                Height = ToCell(Math.Ceiling(neighbours.Max(each => each.Edges.Bottom) / own.TileHeight)) - row,
            };
        }

        // Of a room off the grid it gives only the ladders, which are climbed by rows.
        static CellShape ShapeAmong(Neighbour[] neighbours, int column, int row)
        {
            var own = neighbours[0].Room.Cells;
            if (own.Has(column, row)) return own.ShapeAt(column, row);
            double x = (column + 0.5) * own.TileWidth, y = (row + 0.5) * own.TileHeight;
            foreach (var neighbour in neighbours)
            {
                var edges = neighbour.Edges;
                if (x < edges.Left || y < edges.Top || x >= edges.Right + own.TileWidth || y >= edges.Bottom + own.TileHeight) continue;
                var cells = neighbour.Room.Cells;
                int itsColumn = cells.ColumnAt(x - neighbour.Shift.X), itsRow = cells.RowAt(y - neighbour.Shift.Y);
                if (!cells.Has(itsColumn, itsRow)) continue;
                var shape = cells.ShapeAt(itsColumn, itsRow);
                if (neighbour.IsAligned) return shape;
                if (shape.Traits.Has(Traits.Ladder)) return CellShape.Ladder;
            }
            return CellShape.Empty;
        }

        static Cells ShiftedCells(Neighbour neighbour)
        {
            var cells = neighbour.Room.Cells;
            var extent = new MapGrid
            {
                TileWidth = cells.TileWidth, TileHeight = cells.TileHeight, OriginColumn = cells.FirstColumn, OriginRow = cells.FirstRow,
                Width = cells.LastColumn + 1 - cells.FirstColumn, Height = cells.LastRow + 1 - cells.FirstRow,
            };
            return new Cells(extent, cells.ShapeAt) { X = neighbour.Shift.X, Y = neighbour.Shift.Y };
        }
    }
}
