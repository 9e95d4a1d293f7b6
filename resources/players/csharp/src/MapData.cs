// An exported map or world. Members are named as the JSON's keys are, but for their case.

namespace Framefall
{
    using System.Collections.Generic;
    using Framefall.Detail;

    /// <summary>A place, or the way from one place to another.</summary>
    public struct Offset
    {
        public double X, Y;

        public Offset(double x, double y)
        {
            X = x;
            Y = y;
        }
    }

    /// <summary>What the designer attached to a map, a layer, a tileset or a tile. Either may be null.</summary>
    [Preserve]
    public class Annotations
    {
        public string Class;
        public Dictionary<string, object> Properties;
    }

    /// <summary>The shape and the bounds of a map's cells.</summary>
    [Preserve]
    public class MapGrid : Annotations
    {
        public double TileWidth, TileHeight;
        /// <summary>In cells.</summary>
        public int Width, Height, OriginColumn, OriginRow;
        /// <summary>"isometric", "staggered" or "hexagonal". Null when it is orthogonal.</summary>
        public string Orientation;
        public string StaggerAxis, StaggerIndex, RenderOrder;
        public double HexSideLength;
    }

    /// <summary>What a map and a chunked world's index both say.</summary>
    [Preserve]
    public class MapHeader : MapGrid
    {
        public int Version = 1;
        public string Name = "";
        /// <summary>The middle of the feet. Null if the map has none.</summary>
        public SpawnData Spawn;
        public BodySettings Body = new BodySettings();
        public string Background;
        public SizeData Clip;
        public Offset ParallaxOrigin;
        public TilesetData[] Tilesets = { };
        /// <summary>Bottom first.</summary>
        public LayerData[] Layers = { };
    }

    [Preserve]
    public class MapData : MapHeader
    {
        public string Format = "framefall.map";
        public string[] Collision;
        public Dictionary<string, LegendEntry> Legend = new Dictionary<string, LegendEntry>();
    }

    [Preserve]
    public sealed class SpawnData
    {
        public double X, Y;
    }

    [Preserve]
    public sealed class SizeData
    {
        public double Width, Height;
    }

    [Preserve]
    public sealed class TilesetData : Annotations
    {
        public string Name = "", Image = "";
        public int FirstId, TileWidth, TileHeight, Columns, TileCount, Margin, Spacing;
        public double OffsetX, OffsetY;
        public bool FitToGrid, PreserveAspect;
        public TileInfo[] Tiles = { };
    }

    /// <summary>A tile that has something to say. Unity has a TileData.</summary>
    [Preserve]
    public sealed class TileInfo : Annotations
    {
        public int Id;
        public int? Width, Height;
        public TileFrameData[] Animation = { };
        /// <summary>Already counted in the map's collision. A tile has its kind's name, or else a part.</summary>
        public string Collision;
        public LegendEntry CollisionPart;
    }

    [Preserve]
    public sealed class TileFrameData
    {
        public int Id;
        public double DurationMs;
    }

    /// <summary>It has the members of every type of layer.</summary>
    [Preserve]
    public sealed class LayerData : Annotations
    {
        /// <summary>"tiles", "objects" or "image".</summary>
        public string Type = "";
        public string Name = "", Id, Tint, DrawOrder, Image;
        public string[] Groups = { };
        public bool Visible = true, Collides = true, RepeatX, RepeatY, IsBackground;
        public double Opacity = 1, OffsetX, OffsetY, ParallaxX = 1, ParallaxY = 1, Width, Height;
        /// <summary>Row-major ids with Tiled's flip bits.</summary>
        public uint[] Data = { };
        /// <summary>Each is an id, x, y and perhaps an opacity. They are drawn over <see cref="Data"/>.</summary>
        public double[][] Placed = { };
        public ObjectData[] Objects = { };
    }

    [Preserve]
    public sealed class ObjectData
    {
        public string Type = "", Name = "", Id, Shape, Sprite, Animation, Text;
        public double X, Y, Width, Height;
        /// <summary>Degrees clockwise, about X and Y.</summary>
        public double Rotation;
        public double[] Pivot = { 0, 0 };
        /// <summary>Measured from X and Y.</summary>
        public double[][] Points = { };
        public uint Tile;
        public bool Visible = true, FlipX;
        public Dictionary<string, object> Style, Properties;
        public BehaviorData Behavior;
        /// <summary>Already counted in the map's collision.</summary>
        public string Collision;
        public int? TiledId;
    }

    /// <summary>What an object does in a <see cref="Playthrough"/>. It has the members of every kind.</summary>
    [Preserve]
    public sealed class BehaviorData
    {
        /// <summary>"pickup", "lock", "door", "checkpoint", "spring", "mover" or "goal".</summary>
        public string Kind = "";
        public string Gives, Needs, To, Room, Acts;
        /// <summary>The settings that a pickup changes.</summary>
        public Dictionary<string, object> Body;
        public bool Consumes;
        public double Height, PeriodMs;
        public double[][] Path = { };
        public string[] After = { };
    }

    /// <summary>An exported world: maps laid out side by side.</summary>
    [Preserve]
    public sealed class RoomsData
    {
        public string Format = "framefall.rooms";
        public int Version = 1;
        public string Name = "", Start = "";
        public RoomData[] Rooms = { };
    }

    [Preserve]
    public sealed class RoomData
    {
        public string Name = "", File = "";
        public double X, Y, Width, Height, Left, Top, Depth;
    }

    /// <summary>The index of a map exported in chunks. A chunk that it does not list is empty.</summary>
    [Preserve]
    public sealed class WorldData : MapHeader
    {
        public string Format = "framefall.world";
        public int ChunkSize;
        public ChunkEntry[] Chunks = { };
    }

    [Preserve]
    public sealed class ChunkEntry
    {
        public int Column, Row;
        /// <summary>Relative to the index.</summary>
        public string File = "";
    }
}
