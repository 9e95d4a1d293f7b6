// Where a map's cells lie in its picture, as in Tiled. Only on an isometric map does that differ from the ground.

#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "mapData.hpp"
#include "numbers.hpp"

namespace framefall::detail {

inline bool isIsometric(const MapGrid& grid) { return grid.orientation == "isometric"; }

/// Every other row or column is shifted by half a cell. Such a map cannot be played.
inline bool isStaggered(const MapGrid& grid) { return grid.orientation == "staggered" || grid.orientation == "hexagonal"; }

inline bool isShifted(const MapGrid& grid, int line) { return (line & 1) == (grid.staggerIndex == "even" ? 0 : 1); }

/// In whole pixels. A line is a row or, if the axis is `x`, a column.
struct StaggeredCell {
  double half;  // Half the way from one cell of a line to the next.
  double step;  // From one line to the next.
  double tip;   // How far its pointed ends reach into the lines on either side.
};

inline StaggeredCell staggeredCell(const MapGrid& grid) {
  const double along = grid.staggerAxis == "x" ? grid.tileHeight : grid.tileWidth;
  const double across = grid.staggerAxis == "x" ? grid.tileWidth : grid.tileHeight;
  const double side = grid.orientation == "hexagonal" ? grid.hexSideLength : 0;
  const double tip = std::trunc((across - side) / 2);
  return {maxOf(1, toCell(along) / 2), maxOf(1, tip + side), tip};
}

}  // namespace framefall::detail

namespace framefall {

/// From the ground to the picture. It is linear, so it serves for directions too.
inline Offset project(const MapGrid& grid, Offset at) {
  return detail::isIsometric(grid) ? Offset{(at.x - at.y) * grid.tileWidth / (2 * grid.tileHeight), (at.x + at.y) / 2} : at;
}

inline Offset unproject(const MapGrid& grid, Offset at) {
  if (!detail::isIsometric(grid)) return at;
  const double across = at.x * grid.tileHeight / grid.tileWidth;
  return {at.y + across, at.y - across};
}

/// The upright box round a cell, in whole pixels of the picture. A tile stands on its bottom left corner.
inline Box cellBox(const MapGrid& grid, int column, int row) {
  const double width = grid.tileWidth, height = grid.tileHeight;
  if (detail::isIsometric(grid)) {
    return {std::ceil((column - row - 1) * width / 2) + 0, std::floor((column + row) * height / 2) + (detail::toCell(height) & 1), width, height};
  }
  if (!detail::isStaggered(grid)) return {column * width, row * height, width, height};
  const auto [half, step, tip] = detail::staggeredCell(grid);
  if (grid.staggerAxis == "x") return {column * step, 2 * row * half + (detail::isShifted(grid, column) ? half : 0), step + tip, 2 * half};
  // An odd side leaves an even tile a pixel taller than its hexagon.
  return {2 * column * half + (detail::isShifted(grid, row) ? half : 0), row * step, 2 * half, detail::maxOf(step + tip, detail::toCell(height) & ~1)};
}

/// The upright box round an area of cells, in the picture.
inline Box areaBox(const MapGrid& grid, int x, int y, int width, int height) {
  const double tileWidth = grid.tileWidth, tileHeight = grid.tileHeight;
  if (detail::isIsometric(grid)) {
    const double left = std::ceil((x - y - height) * tileWidth / 2) + 0, side = (width + height) / 2.0;
    return {left, std::floor((x + y) * tileHeight / 2), std::floor(side * tileWidth), std::floor(side * tileHeight)};
  }
  if (!detail::isStaggered(grid)) return {x * tileWidth, y * tileHeight, width * tileWidth, height * tileHeight};
  const auto [half, step, tip] = detail::staggeredCell(grid);
  const Box first = cellBox(grid, x, y);
  if (grid.staggerAxis == "x") return {first.x, width > 1 ? 2 * y * half : first.y, width * step + tip, (2 * height + (width > 1)) * half};
  return {height > 1 ? 2 * x * half : first.x, first.y, (2 * width + (height > 1)) * half, height * step + tip};
}

/// Calls `visit(column, row)` for an area's cells, in the order that their tiles are drawn.
template <class Visit>
void forEachInDrawOrder(const MapGrid& grid, int x, int y, int width, int height, Visit visit) {
  const int right = x + width, bottom = y + height;
  if (detail::isIsometric(grid)) {
    for (int depth = x + y; depth < right + bottom - 1; depth++) {
      const int last = (std::min)(right - 1, depth - y);
      for (int column = (std::max)(x, depth - bottom + 1); column <= last; column++) visit(column, depth - column);
    }
  } else if (detail::isStaggered(grid) && grid.staggerAxis == "x") {
    const int shift = detail::isShifted(grid, x);
    for (int row = y; row < bottom; row++) {
      for (int column = x + shift; column < right; column += 2) visit(column, row);
      for (int column = x + 1 - shift; column < right; column += 2) visit(column, row);
    }
  } else {
    const std::string_view order = grid.orientation.empty() ? grid.renderOrder : std::string_view();
    const bool leftward = order == "left-down" || order == "left-up", upward = order == "right-up" || order == "left-up";
    for (int down = 0; down < height; down++) {
      for (int across = 0; across < width; across++) visit(leftward ? right - 1 - across : x + across, upward ? bottom - 1 - down : y + down);
    }
  }
}

}  // namespace framefall
