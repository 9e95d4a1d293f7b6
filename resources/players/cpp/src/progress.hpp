#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rooms.hpp"

namespace framefall::detail {

/// What has been picked up and unlocked.
struct Progress {
  std::vector<const Actor*> used;  // The pickups that were taken and the locks that were opened, in that order.
  std::vector<std::string> items;

  BodySettings settingsIn(const Room& room) const {
    BodySettings settings = room.body;
    for (const Actor* actor : used) {
      if (actor->is("pickup")) applyChanges(settings, actor->behavior.body);
    }
    return checkedSettings(settings, room.cells->isTopDown);
  }

  bool canOpen(const Actor& actor) const { return actor.is("lock") && includes(items, actor.behavior.needs) && !includes(used, &actor); }

  void take(const Actor& pickup) {
    used.push_back(&pickup);
    items.push_back(pickup.behavior.gives);
  }

  void open(const Actor& lock) {
    used.push_back(&lock);
    if (lock.behavior.consumes) items.erase(std::find(items.begin(), items.end(), lock.behavior.needs));
  }
};

}  // namespace framefall::detail
