#pragma once

#include <cmath>
#include <optional>

#include "outline.hpp"

namespace framefall::detail {

struct Face {
  int column, row;
  bool known;
  double flushAt;      // Where the box's left side is when it is flush with a wall, or its feet with a floor or a ceiling.
  double descent = 0;  // How far a floor goes down for each pixel onward.
  double run = 0;      // How many pixels onward it stays so.
};

/// What a box is touching. A pure corner counts as a floor or a ceiling.
struct Surroundings {
  std::optional<Face> wall;   // On the side that it is heading for.
  std::optional<Face> floor;  // Of several, the one that stays highest.
  std::optional<Face> ceiling;
};

inline bool isKnown(const std::optional<Face>& face) { return face && face->known; }

inline Face floorOf(const Outline& outline, double x, double heading, int column, int row, bool known) {
  const double incline = outline.gradient * heading;
  const double toPeak = (outline.peakX - x) * heading;
  const double toEnd = heading > 0 ? outline.right - x : x - outline.left;
  const bool beforePeak = incline != 0 && toPeak > touchPx;
  const bool onIncline = incline < 0 ? beforePeak : !beforePeak;
  return {column, row, known, outline.topAt(x), onIncline ? incline : 0, beforePeak ? toPeak : toEnd};
}

/// A real tile comes before an unknown cell: it stops the box whatever that turns out to be.
inline bool outranks(const Face& floor, const Face& other) {
  if (floor.descent != other.descent) return floor.descent < other.descent;
  return floor.known == other.known ? floor.flushAt < other.flushAt : floor.known;
}

/// `heading` is -1, 0 or 1. Cells that the box overlaps are ignored.
inline Surroundings survey(const Cells& cells, Outline outline, double x, double feet, double heading, bool drop) {
  Surroundings found;
  const Edges area{x - skinPx, feet - outline.height - skinPx, x + outline.width + skinPx, feet + skinPx};
  cells.forGridsIn(area, [&](const Cells& grid) {
    grid.forCellsIn(area, [&](int column, int row) {
      const CellShape shape = grid.shapeAt(column, row);
      if (!(shape.traits & trait::obstacle) || (shape.traits & trait::oneWay && drop)) return;
      if (!outline.moveTo(grid, column, row, shape).meets(x, feet)) return;
      if (!outline.spans(x) && heading * (outline.left + outline.right - 2 * x) <= 0) return;

      const double side = heading > 0 ? outline.left : outline.right;
      const bool known = !(shape.traits & trait::unknown);
      if (feet <= outline.topAt(x) + skinPx) {
        const Face floor = floorOf(outline, x, heading, column, row, known);
        if (!found.floor || outranks(floor, *found.floor)) found.floor = floor;
      } else if (shape.traits & trait::oneWay) {
        return;
      } else if (feet >= outline.bottom - skinPx) {
        if (!isKnown(found.ceiling)) found.ceiling = Face{column, row, known, outline.bottom};
      } else if (heading != 0 && std::abs(x - side) <= skinPx && !isKnown(found.wall)) {
        found.wall = Face{column, row, known, side};
      }
    });
  });
  return found;
}

}  // namespace framefall::detail
