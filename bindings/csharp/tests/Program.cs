using System;
using System.Linq;
using System.Reflection;

namespace Limber.Tests {
    // Runs every public method of every class whose name ends in Tests: no framework is packaged for both runtimes.
    // Usage: LimberTests FACTS_FOLDER [PART_OF_A_NAME]
    internal static class Program {
        // Where test.sh left what the C side says of itself.
        public static string Facts { get; private set; }

        private static int Main(string[] words) {
            Facts = words[0];
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => words.Length < 2 || NameOf(test).Contains(words[1]))
                .ToArray();
            int failures = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed.");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test) {
            try {
                test.Invoke(null, null);
                return true;
            } catch (TargetInvocationException failure) {
                Console.WriteLine($"FAILED {NameOf(test)}: {failure.InnerException}");
                return false;
            }
        }
    }
}
