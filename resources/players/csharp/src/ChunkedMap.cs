namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    /// <summary>A world exported in chunks, of which only those near a point are in memory.</summary>
    public sealed class ChunkedMap : TileMap
    {
        sealed class Chunk
        {
            public ChunkEntry Entry;
            public MapData Data;
            public TileMap Map;
        }

        readonly Func<string, MapData> load;
        readonly Action<MapData, string> free;
        readonly Chunk[] chunks;
        readonly double chunkWidth, chunkHeight;
        readonly List<Chunk> wanted = new List<Chunk>();

        /// <summary>
        /// <paramref name="load"/> takes a file's name, relative to the index. To load in the background it returns null, and
        /// is asked again by the next <see cref="LoadAround"/>. <paramref name="free"/> is called when a loaded chunk is let go.
        /// </summary>
        public ChunkedMap(WorldData index, Func<string, MapData> load, Action<MapData, string> free = null) : this(index, ChunksOf(index))
        {
            this.load = load;
            this.free = free;
        }

        ChunkedMap(WorldData index, Chunk[] chunks) : base(index, LookUpIn(chunks, index.ChunkSize))
        {
            this.chunks = chunks;
            chunkWidth = index.ChunkSize * TileWidth;
            chunkHeight = index.ChunkSize * TileHeight;
        }

        /// <summary>The chunks in memory, to draw.</summary>
        public IEnumerable<MapData> Loaded => wanted.Select(chunk => chunk.Data).Where(data => data != null);

        /// <summary>Loads the chunks within a radius of a point, on each axis, and frees the far ones. It may be called every frame.</summary>
        public void LoadAround(double x, double y, double radius)
        {
            Check.Finite("x", x);
            Check.Finite("y", y);
            Check.AtLeast("The radius", radius, 0);
            // The margin stops a player who paces on a border from loading the same chunk over and over.
            double keepWithin = radius + Min(chunkWidth, chunkHeight) / 2;
            foreach (var chunk in wanted.FindAll(each => Distance(each, x, y) > keepWithin)) Free(chunk);

            foreach (var chunk in chunks)
            {
                if (chunk.Map != null || Distance(chunk, x, y) > radius) continue;
                if (!wanted.Contains(chunk)) wanted.Add(chunk);
                var data = load(chunk.Entry.File);
                if (data == null) continue;
                chunk.Map = new TileMap(data);
                chunk.Data = data;
            }
        }

        public void FreeAll()
        {
            while (wanted.Count > 0) Free(wanted[0]);
        }

        void Free(Chunk chunk)
        {
            var data = chunk.Data;
            wanted.Remove(chunk);
            chunk.Data = null;
            chunk.Map = null;
            if (data != null) free?.Invoke(data, chunk.Entry.File);
        }

        double Distance(Chunk chunk, double x, double y)
        {
            double left = chunk.Entry.Column * chunkWidth, top = chunk.Entry.Row * chunkHeight;
            return Max(Max(left - x, x - left - chunkWidth), Max(top - y, y - top - chunkHeight));
        }

        static Chunk[] ChunksOf(WorldData index)
        {
            Check.Format(index.Name, index.Format, index.Version, "framefall.world");
            Check.AtLeast("chunkSize", index.ChunkSize, 1);
            return Array.ConvertAll(index.Chunks, entry => new Chunk { Entry = entry });
        }

        static Func<int, int, CellShape> LookUpIn(Chunk[] chunks, double size)
        {
            var byPlace = new Dictionary<long, Chunk>();
            foreach (var each in chunks) byPlace[KeyOf(each.Entry.Column, each.Entry.Row)] = each;
            return (column, row) =>
            {
                Chunk chunk;
                if (!byPlace.TryGetValue(KeyOf((int)Math.Floor(column / size), (int)Math.Floor(row / size)), out chunk)) return CellShape.Empty;
                return chunk.Map?.ShapeAt(column, row) ?? CellShape.Unknown;
            };
        }

        static long KeyOf(int column, int row) => ((long)column << 32) + row;
    }
}
