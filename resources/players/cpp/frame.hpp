// The Framefall player for C++17 (MIT licence). `framefall export --runtime cpp` writes this file.
//
// `framefall::read` fills a SpriteData, MapData, RoomsData or WorldData from the exported JSON. An Animator or an
// AnimationGraph then plays a sprite, an Arena finds hits, and a Body or a Playthrough moves through a map. Nothing here
// draws. Units are pixels and milliseconds, with y down.
//
// Bad data throws std::invalid_argument and a misused listener std::logic_error; with exceptions off, either prints its
// message and aborts. Do not compile it with -ffast-math, which removes the checks and the guard against drift.

#ifndef FRAMEFALL_HPP
#define FRAMEFALL_HPP

// STANDARD HEADERS

// A fused multiply-add rounds once where the other players round twice, and a proven route could then miss its ledge.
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
