// The Framefall player for C++17 (MIT licence). `framefall export --runtime cpp` writes this file.
//
// `framefall::read` fills a SpriteData, MapData, RoomsData or WorldData from the exported JSON. An Animator or an
// AnimationGraph then plays a sprite, an Arena finds hits, and a Body or a Playthrough moves through a map. Nothing here
// draws. Units are pixels and milliseconds, with y down.
//
// Bad data throws std::invalid_argument and a misused listener std::logic_error; with exceptions off, either prints its
// message and aborts. Do not compile it with -ffast-math, which removes the checks and the guard against drift.
//
// With another JSON library, fill the structs yourself, and copy each box's damage, hitStopMs and stunMs from its payload.
// Set hasEveryKey for a version 2 file. It is refused otherwise, since a loader for version 1 would drop a part of it.
//
// The classes and members are those of the TypeScript runtime, with these differences:
// - A graph's get gives a double, where true is 1.
// - cellAt gives flags, and shapeAt the measures of a slope or of a part of a cell.
// - For cells that change, use TileMap(bounds, lookUp), whose function gives a CellShape, and Playthrough(map, tileMap).
// - Options are arguments or structs: Body(map, settings, {x, y}), SweepOptions, FighterOptions.
// - isGone and offsetOf take an object of objectsIn(room), since a playthrough has its own copies.
// - loadAround is not asynchronous. Its loader may give nothing, and the next call asks again.
// - save gives a struct, for this player only.
// - A graph points to its animator, and an arena to its players and bodies, so keep those where they are. A listener
//   must not move or destroy what it listens to.
// - Names are UTF-8. Case is ignored for ASCII, European letters up to U+017E, and basic Greek and Cyrillic. Hangul
//   matches whether or not it is composed; accents must be composed alike.
//
// It avoids the names that Unreal, Qt and windows.h define as macros, such as check and emit.

#ifndef FRAMEFALL_HPP
#define FRAMEFALL_HPP

// STANDARD HEADERS

// A fused multiply-add rounds once where the other players round twice, and a proven route could then miss its ledge.
// Clang's -ffp-contract=fast overrides this. With MSVC it lasts for the rest of the source file.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

// SOURCES

#if defined(__clang__)
#pragma STDC FP_CONTRACT DEFAULT
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

#endif
