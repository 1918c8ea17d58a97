[assembly: System.Reflection.AssemblyVersion("0.1.0")]
