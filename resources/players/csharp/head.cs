// The Framefall player for C# (MIT licence). `framefall export --runtime csharp` writes this file.
//
// Deserialize the exported JSON into a SpriteData, MapData, RoomsData or WorldData. A SpriteAnimator or an AnimationGraph
// then plays a sprite, an Arena finds hits, and a Body or a Playthrough moves through a map. Nothing here draws. Units
// are pixels and milliseconds, with y down.
//
// Bad data throws ArgumentException, and a misused listener InvalidOperationException.
