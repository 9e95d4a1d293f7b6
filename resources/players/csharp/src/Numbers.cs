namespace Framefall.Detail
{
    using System;

    // JavaScript's arithmetic, where .NET's differs from it or from one version to the next: in halves, NaN and -0.
    static class Numbers
    {
        public const double Infinity = double.PositiveInfinity;

        const int FarthestCell = 1000000000;

        public static double Min(double a, double b) => a < b || double.IsNaN(a) || (a == b && IsNegative(a)) ? a : b;

        public static double Max(double a, double b) => a > b || double.IsNaN(a) || (a == b && IsNegative(b)) ? a : b;

        public static double Sign(double value) => value > 0 ? 1 : value < 0 ? -1 : value;

        // A half goes up.
        public static double Round(double value)
        {
            double above = Math.Ceiling(value);
            return above - 0.5 > value ? above - 1 : above;
        }

        // A whole number as a column or a row. One too great for an int is still outside every map.
        public static int ToCell(double whole) => whole > FarthestCell ? FarthestCell : whole > -FarthestCell ? (int)whole : -FarthestCell;

        static bool IsNegative(double value) => BitConverter.DoubleToInt64Bits(value) < 0;
    }
}
