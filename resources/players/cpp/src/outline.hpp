#pragma once

#include "cells.hpp"

namespace framefall::detail {

/// A touch, measured up and down: a slope makes more of the same rounding.
inline constexpr double skinPx = 10 * touchPx;

/// One cell grown by the size of a box, so that the box's bottom left corner can stand for all of it.
///
/// It is convex. A slope's top has two pieces: the incline, where a corner of the box rests on the slope, and the flat,
/// where the slope's peak is under the box.
struct Outline {
  double width, height;
  double left = 0, right = 0, bottom = 0;
  double peakX = 0, peakY = 0;  // Where the incline meets the flat.
  double gradient = 0;          // How far the incline goes down for each pixel to the right.

  // A box of no size would slip between two cells.
  Outline(double boxWidth, double boxHeight) : width(maxOf(boxWidth, 4 * touchPx)), height(maxOf(boxHeight, 4 * skinPx)) {}

  Outline& moveTo(const Cells& grid, int column, int row, const CellShape& shape) {
    const double side = grid.x + (column + shape.from) * grid.tileWidth;
    left = side - width;
    right = grid.x + (column + shape.to) * grid.tileWidth;
    bottom = grid.y + (row + shape.bottom) * grid.tileHeight + height;
    peakX = shape.right > shape.left ? right - width : side;
    peakY = grid.y + (row + 1 - maxOf(shape.left, shape.right)) * grid.tileHeight;
    gradient = (shape.left - shape.right) * grid.tileHeight / grid.tileWidth;
    return *this;
  }

  double topAt(double x) const { return maxOf(peakY, inclineAt(x)); }
  /// The incline's line, carried on past its ends.
  double inclineAt(double x) const { return peakY + (x - peakX) * gradient; }
  /// Touches or overlaps.
  bool meets(double x, double feet) const { return feet >= topAt(x) - skinPx && feet <= bottom + skinPx && x >= left - touchPx && x <= right + touchPx; }
  /// Clear of both sides.
  bool spans(double x) const { return x > left + touchPx && x < right - touchPx; }
  /// Overlaps, and does not merely touch.
  bool holds(double x, double feet) const { return spans(x) && feet > topAt(x) + skinPx && feet < bottom - skinPx; }

  /// When a straight path first gets `depth` inside, or infinity.
  double entryTime(double x, double feet, double vx, double vy, double depth) const {
    double enters = 0, leaves = infinity;
    // Keeps the part of the path that is behind one face.
    const auto clip = [&](double gap, double widening) {
      if (widening < 0) enters = maxOf(enters, gap / -widening);
      else if (widening > 0) leaves = minOf(leaves, -gap / widening);
      else if (gap > touchPx) leaves = -1;
    };
    clip(left - x + depth, -vx);
    clip(x - right + depth, vx);
    clip(feet - bottom + depth, vy);
    clip(peakY - feet + depth, -vy);
    clip(inclineAt(x) - feet + depth, vx * gradient - vy);
    return enters <= leaves ? enters : infinity;
  }
};

}  // namespace framefall::detail
