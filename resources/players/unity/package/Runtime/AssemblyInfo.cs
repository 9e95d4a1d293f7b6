[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Framefall.Editor")]
