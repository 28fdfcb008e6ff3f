tenwide_benchmarks(tenwide_bench_bots SOURCES perft.cpp PRIVATE tenwide_bot)

tenwide_bench_test(PerftOfThreePieces [["nodes":5266,]] perft IOL)
