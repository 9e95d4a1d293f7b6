namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    // A graph laid out for testing.
    sealed class GraphRules
    {
        public sealed class Parameter
        {
            public string Name;
            public int Index;
            public bool IsFlag;
            public double Initial;
        }

        public sealed class Trigger
        {
            public string Name;
            public int Index;
            public double BufferMs;
        }

        public sealed class Condition
        {
            public int Parameter;
            public string Op;
            public double Value;

            public bool Holds(double[] values)
            {
                double actual = values[Parameter];
                if (actual == Value) return Op == "==" || Op == "<=" || Op == ">=";
                return Op == "!=" || (actual < Value ? Op == "<" || Op == "<=" : Op == ">" || Op == ">=");
            }
        }

        // One transition, out of one state.
        public sealed class Exit
        {
            public TransitionData Transition;
            public State To;
            public Trigger Trigger;
            public Condition[] When;
        }

        public sealed class State
        {
            public AnimationData Animation;
            public int Index;
            public readonly List<Exit> Exits = new List<Exit>();
        }

        static readonly string[] Operators = { "==", "!=", "<", "<=", ">", ">=" };
        static readonly ConditionalWeakTable<SpriteData, GraphRules> Known = new ConditionalWeakTable<SpriteData, GraphRules>();

        public readonly State Start;
        public readonly Dictionary<AnimationData, State> States;
        public readonly Parameter[] Parameters;
        public readonly Trigger[] Triggers;
        public readonly NameTable<State> StateNames = new NameTable<State>("animation");
        public readonly NameTable<Parameter> ParameterNames = new NameTable<Parameter>("parameter");
        public readonly NameTable<Trigger> TriggerNames = new NameTable<Trigger>("trigger");

        public static GraphRules Of(SpriteData sprite)
        {
            if (sprite.Graph == null) throw Check.Error($"The sprite \"{sprite.Name}\" has no graph. Play it with its Animator alone.");
            return Known.GetValue(sprite, data => new GraphRules(data.Graph, data.Animations));
        }

        GraphRules(GraphData graph, AnimationData[] animations)
        {
            var states = animations.Select((animation, index) => new State { Animation = animation, Index = index }).ToArray();
            Parameters = graph.Parameters.Select((pair, index) => new Parameter
            {
                Name = pair.Key, Index = index, IsFlag = Json.Flag(pair.Value).HasValue, Initial = Json.NumberOrFlag(pair.Value),
            }).ToArray();
            Triggers = graph.Triggers.Select((pair, index) => new Trigger
            {
                Name = pair.Key, Index = index, BufferMs = Check.AtLeast($"The bufferMs of \"{pair.Key}\"", pair.Value.BufferMs, 0),
            }).ToArray();
            foreach (var state in states) StateNames.Add(state.Animation.Name, state);
            foreach (var parameter in Parameters) ParameterNames.Add(parameter.Name, parameter);
            foreach (var trigger in Triggers) TriggerNames.Add(trigger.Name, trigger);

            foreach (var transition in graph.Transitions)
            {
                var exit = new Exit
                {
                    Transition = transition,
                    To = StateNames.Get(transition.To),
                    Trigger = transition.Trigger == null ? null : TriggerNames.Get(transition.Trigger),
                    When = Array.ConvertAll(transition.When, ReadCondition),
                };
                var sources = transition.From?.Select(StateNames.Get) ?? states.Where(state => state != exit.To);
                foreach (var source in sources) source.Exits.Add(exit);
            }
            Start = StateNames.Get(graph.Start);
            States = states.ToDictionary(state => state.Animation);
        }

        Condition ReadCondition(ConditionData data)
        {
            if (!Operators.Contains(data.Op)) throw Check.Unknown("op", data.Op, Operators);
            return new Condition
            {
                Parameter = ParameterNames.Get(data.Parameter).Index,
                Op = data.Op,
                Value = Check.Finite($"What \"{data.Parameter}\" is compared with", Json.NumberOrFlag(data.Value)),
            };
        }
    }
}
