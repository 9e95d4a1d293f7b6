#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "checks.hpp"
#include "mapData.hpp"

namespace framefall::detail {

/// What a cell does, as bits, so that one number tells of a whole area.
namespace trait {
inline constexpr int blocked = 1, oneWay = 2, ladder = 8, hazard = 16, unknown = 32;
/// An obstacle whose faces are not those of its cell: a slope or a `rect`. `blocked` is for whole cells alone.
inline constexpr int partial = 4;
inline constexpr int obstacle = blocked | oneWay | partial | unknown;
}  // namespace trait

template <std::size_t size>
void checkInCell(const char* key, const std::array<double, size>& tiles, bool isInOrder, const char* rule) {
  if (isInOrder && std::all_of(tiles.begin(), tiles.end(), [](double each) { return each >= 0 && each <= 1; })) return;
  std::string list;
  for (const double each : tiles) list += (list.empty() ? "[" : ",") + text(each);
  fail(std::string("A legend's ") + key + " is " + list + "]. It must be " + rule);
}

}  // namespace framefall::detail

namespace framefall {

struct Cell {
  bool blocked = false, oneWay = false, ladder = false, hazard = false;
  bool partial = false;  // A slope or a part of a cell, which is `blocked` or `oneWay` too.
  bool unknown = false;  // In a chunk that is not loaded.
};

/// By default, an empty cell.
struct CellShape {
  int traits = 0;
  double left = 1, right = 1;           // The heights of its top, in tiles.
  double from = 0, to = 1, bottom = 1;  // Where its sides and its underside are, in tiles from the cell's top left.

  static CellShape blocked() { return {detail::trait::blocked}; }
  static CellShape oneWay() { return {detail::trait::oneWay}; }
  static CellShape unknown() { return {detail::trait::unknown}; }

  static CellShape of(const LegendEntry& entry) {
    using namespace detail;
    const auto rect = entry.rect.value_or(std::array<double, 4>{0, 0, 1, 1});
    const bool isInOrder = !(entry.rect && entry.floor) && rect[0] <= rect[2] && rect[1] <= rect[3];
    checkInCell("rect", rect, isInOrder, "the left, top, right and bottom, from 0 to 1, of an entry with no floor.");
    const auto heights = entry.floor.value_or(std::array<double, 2>{1 - rect[1], 1 - rect[1]});
    checkInCell("floor", heights, true, "two heights from 0 to 1.");
    const bool isPartial = entry.floor || (entry.rect && (entry.oneWay || !entry.hazard));
    const int bits = (isPartial ? trait::partial : 0) | (entry.oneWay ? trait::oneWay : 0) | (entry.ladder ? trait::ladder : 0) |
                     (entry.hazard ? trait::hazard : 0);
    return {bits, heights[0], heights[1], rect[0], rect[2], rect[3]};
  }

  Cell kind() const {
    using namespace detail;
    const auto has = [this](int bits) { return (traits & bits) != 0; };
    const bool isBlocked = has(trait::blocked | trait::partial) && !has(trait::oneWay);
    return {isBlocked, has(trait::oneWay), has(trait::ladder), has(trait::hazard), has(trait::partial), has(trait::unknown)};
  }
};

}  // namespace framefall
