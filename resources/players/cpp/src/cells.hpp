#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axis.hpp"
#include "cellKinds.hpp"
#include "nameTable.hpp"
#include "projection.hpp"

namespace framefall {

/// Whether a box follows a slope, or meets it as a whole tile.
enum class Slopes { follow, asFullTiles };

/// Takes the world's column and row, and is asked only within the bounds.
using ShapeLookup = std::function<CellShape(int column, int row)>;

}  // namespace framefall

namespace framefall::detail {

/// An area, by its edges in pixels.
struct Edges {
  double left, top, right, bottom;
};

/// A map's cells, as the sweeps and the body read them.
class Cells {
 public:
  bool isTopDown;  // An isometric map can only be seen from above.
  double tileWidth, tileHeight;
  int firstColumn, lastColumn, firstRow, lastRow;
  double x = 0, y = 0;  // The corner of cell 0, 0. Only a grid that is laid over another has it elsewhere.
  std::vector<Offset>* path = nullptr;  // If it is set, a body that moves here adds each corner of its feet's path.
  bool mayBeUnknown = false;
  const Cells* ignored = nullptr;  // A mover that carries or pushes the body is not in its way.

  Cells(const MapGrid& extent, ShapeLookup lookUp)
      : isTopDown(isIsometric(extent)), tileWidth(isTopDown ? extent.tileHeight : extent.tileWidth), tileHeight(extent.tileHeight),
        firstColumn(extent.originColumn), lastColumn(firstColumn + extent.width - 1), firstRow(extent.originRow),
        lastRow(firstRow + extent.height - 1), lookUp_(std::move(lookUp)) {
    if (isStaggered(extent)) fail("A " + extent.orientation + " map cannot be played, only drawn.");
    checkAtLeast("tileWidth", tileWidth, 1);
    checkAtLeast("tileHeight", tileHeight, 1);
  }

  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;
  virtual ~Cells() = default;

  virtual CellShape shapeAt(int column, int row) const { return has(column, row) ? lookUp_(column, row) : CellShape{}; }
  bool has(int column, int row) const { return column >= firstColumn && column <= lastColumn && row >= firstRow && row <= lastRow; }
  int columnAt(double at) const { return toCell(std::floor((at - x) / tileWidth)); }
  int rowAt(double at) const { return toCell(std::floor((at - y) / tileHeight)); }

  /// Whether an area touches or overlaps the bounds.
  bool meets(const Edges& area) const {
    return area.right >= x + firstColumn * tileWidth && area.left <= x + (lastColumn + 1) * tileWidth &&
           area.bottom >= y + firstRow * tileHeight && area.top <= y + (lastRow + 1) * tileHeight;
  }

  /// Visits this grid, and after it those laid over it that the area meets.
  template <class Visit>
  void forGridsIn(const Edges& area, Visit visit) const {
    visit(*this);
    const auto* overlaid = overlaidNear(area);
    if (!overlaid) return;
    for (const Cells* grid : *overlaid) {
      if (grid != ignored && grid->meets(area)) visit(*grid);
    }
  }

  /// Visits the columns and rows in which an area's edges lie, and those between, that are inside the bounds.
  template <class Visit>
  void forCellsIn(const Edges& area, Visit visit) const {
    const int toColumn = (std::min)(columnAt(area.right), lastColumn), toRow = (std::min)(rowAt(area.bottom), lastRow);
    for (int row = (std::max)(rowAt(area.top), firstRow); row <= toRow; row++) {
      for (int column = (std::max)(columnAt(area.left), firstColumn); column <= toColumn; column++) visit(column, row);
    }
  }

  /// The traits of the cells that an area overlaps. One of no size still covers a cell, as in a sweep.
  virtual int traitsIn(const Edges& area) const {
    const int toColumn = toCell(std::ceil((area.right - x - touchPx) / tileWidth)) - 1;
    const int toRow = toCell(std::ceil((area.bottom - y - touchPx) / tileHeight)) - 1;
    const int fromColumn = (std::max)((std::min)(columnAt(area.left + touchPx), toColumn), firstColumn);
    const int fromRow = (std::max)((std::min)(rowAt(area.top + touchPx), toRow), firstRow);
    int traits = 0;
    for (int row = fromRow; row <= toRow && row <= lastRow; row++) {
      for (int column = fromColumn; column <= toColumn && column <= lastColumn; column++) traits |= lookUp_(column, row).traits;
    }
    return traits;
  }

 private:
  ShapeLookup lookUp_;

  virtual const std::vector<const Cells*>* overlaidNear(const Edges&) const { return nullptr; }
};

inline CellShape shapeOf(const LegendEntry& entry, Slopes slopes) {
  const CellShape shape = CellShape::of(entry);
  if (!entry.floor || slopes == Slopes::follow) return shape;
  return {(shape.traits & ~trait::partial) | (entry.oneWay ? 0 : trait::blocked)};
}

inline std::shared_ptr<Cells> cellsOfMap(const MapData& map, Slopes slopes) {
  checkFormat(map, "framefall.map");
  std::vector<std::string> characters;
  std::vector<CellShape> shapes;
  for (const auto& [character, entry] : map.legend) {
    characters.push_back(character);
    shapes.push_back(shapeOf(entry, slopes));
  }
  characters.insert(characters.end(), {".", "#", "-"});
  shapes.insert(shapes.end(), {CellShape{}, CellShape::blocked(), CellShape::oneWay()});
  std::map<std::string_view, std::uint16_t> indexes;
  for (std::size_t index = 0; index < shapes.size(); index++) indexes[characters[index]] = static_cast<std::uint16_t>(index);

  MapGrid extent = map;
  extent.width = 0;
  extent.height = static_cast<int>(map.collision.size());
  std::vector<std::vector<std::uint16_t>> rows;
  for (std::string_view line : map.collision) {
    auto& row = rows.emplace_back();
    while (!line.empty()) {
      const std::string_view character = takeCharacter(line);
      const auto found = indexes.find(character);
      if (found == indexes.end()) failUnknown("collision character", character, characters);
      row.push_back(found->second);
    }
    extent.width = (std::max)(extent.width, static_cast<int>(row.size()));
  }
  return std::make_shared<Cells>(extent, [shapes, lines = std::move(rows), left = map.originColumn, top = map.originRow](int column, int row) {
    const auto& line = lines[static_cast<std::size_t>(row - top)];
    const auto across = static_cast<std::size_t>(column - left);
    return across < line.size() ? shapes[line[across]] : CellShape{};
  });
}

}  // namespace framefall::detail
