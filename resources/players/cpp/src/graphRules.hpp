#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nameTable.hpp"
#include "spriteData.hpp"

namespace framefall::detail {

struct Condition {
  std::size_t parameter;
  std::string_view op;
  double value;

  bool holds(const std::vector<double>& values) const {
    const double actual = values[parameter];
    if (actual == value) return op == "==" || op == "<=" || op == ">=";
    return op == "!=" || (actual < value ? op == "<" || op == "<=" : op == ">" || op == ">=");
  }
};

/// One transition, out of one state. A state is an animation's index.
struct Exit {
  const TransitionData* transition;
  std::size_t to;
  std::optional<std::size_t> trigger;
  std::vector<Condition> when;
};

/// A graph laid out for testing. It points into the sprite.
struct GraphRules {
  std::size_t start;
  std::vector<std::vector<Exit>> exits;  // By state.
  std::vector<std::pair<std::string, ParameterValue>> parameters;
  std::vector<std::pair<std::string, TriggerData>> triggers;
  NameTable stateNames, parameterNames, triggerNames;

  explicit GraphRules(const SpriteData& sprite) : exits(sprite.animations.size()) {
    if (!sprite.graph) fail("The sprite " + quote(sprite.name) + " has no graph. Play it with its Animator alone.");
    const GraphData& graph = *sprite.graph;
    for (std::size_t state = 0; state < exits.size(); state++) stateNames.add(sprite.animations[state].name, state);
    for (const auto& parameter : graph.parameters) {
      parameterNames.add(parameter.first, parameters.size());
      parameters.push_back(parameter);
    }
    for (const auto& trigger : graph.triggers) {
      checkAtLeast("The bufferMs of " + quote(trigger.first), trigger.second.bufferMs, 0);
      triggerNames.add(trigger.first, triggers.size());
      triggers.push_back(trigger);
    }
    for (const auto& transition : graph.transitions) add(transition);
    start = stateNames.get("animation", graph.start);
  }

 private:
  void add(const TransitionData& transition) {
    const std::vector<std::string> operators{"==", "!=", "<", "<=", ">", ">="};
    Exit exit{&transition, stateNames.get("animation", transition.to), std::nullopt, {}};
    if (transition.trigger) exit.trigger = triggerNames.get("trigger", *transition.trigger);
    for (const auto& [parameter, op, value] : transition.when) {
      if (!includes(operators, op)) failUnknown("op", op, operators);
      exit.when.push_back({parameterNames.get("parameter", parameter), op, checkFinite("What " + quote(parameter) + " is compared with", value.number)});
    }
    if (transition.from) {
      for (const auto& name : *transition.from) exits[stateNames.get("animation", name)].push_back(exit);
      return;
    }
    for (std::size_t state = 0; state < exits.size(); state++) {
      if (state != exit.to) exits[state].push_back(exit);
    }
  }
};

}  // namespace framefall::detail
