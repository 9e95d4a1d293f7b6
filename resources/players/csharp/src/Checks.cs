namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using static System.FormattableString;

    static class Check
    {
        const double MaxDeltaMs = 24 * 60 * 60 * 1000;

        public static ArgumentException Error(FormattableString message) => new ArgumentException(Invariant(message));

        public static ArgumentException Unknown(string what, string name, IEnumerable<string> known)
        {
            string choices = string.Join(", ", known.Select(choice => $"\"{choice}\""));
            string advice = choices == "" ? "There are none." : $"It must be one of {choices}.";
            return Error($"Unknown {what} \"{name}\". {advice}");
        }

        public static double Finite(string what, double value)
        {
            if (!double.IsNaN(value) && !double.IsInfinity(value)) return value;
            throw Error($"{what} is {value}. It must be a finite number.");
        }

        public static double AtLeast(string what, double value, double least)
        {
            if (value >= least && !double.IsInfinity(value)) return value;
            throw Error($"{what} is {value}. It must be a finite number, {least} or more.");
        }

        public static void Delta(double deltaMs)
        {
            if (deltaMs >= 0 && deltaMs <= MaxDeltaMs) return;
            throw Error($"The delta is {deltaMs}. It must be from 0 to {MaxDeltaMs} ms (24 hours).");
        }

        public static void Format(string name, string format, int version, string expected, int newest = 2)
        {
            if (format != expected) throw Error($"\"{name}\" is a {format} file. Expected an exported {expected}.");
            if (version <= newest) return;
            throw Error($"\"{name}\" is {format} version {version}, and this runtime reads up to version {newest}. Update framefall.");
        }
    }

    // Only a JSON library makes the data classes, so Unity would strip their constructors. It honours any attribute of this name.
    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    sealed class PreserveAttribute : Attribute { }

    // Reads what a JSON library has put in an `object`: a number or a bool, or its own node, whose text is the value's.
    static class Json
    {
        public static bool? Flag(object value)
        {
            bool flag;
            return !(value is string) && bool.TryParse(value?.ToString(), out flag) ? flag : (bool?)null;
        }

        public static double? Number(object value)
        {
            if (value is double || value is float || value is long || value is int || value is decimal) return Convert.ToDouble(value);
            double number;
            bool isNumber = double.TryParse(value?.ToString(), NumberStyles.Float, CultureInfo.InvariantCulture, out number);
            return isNumber && !(value is string) ? number : (double?)null;
        }

        // False is 0, and true is 1.
        public static double NumberOrFlag(object value) => Number(value) ?? (Flag(value) == true ? 1 : Flag(value) == false ? 0 : double.NaN);
    }
}
