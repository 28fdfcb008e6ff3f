tenwide_benchmarks(tenwide_bench_bots SOURCES perft.cpp small_game.cpp lines.cpp versus.cpp review.cpp
  PRIVATE tenwide_coach)

# The first three counts are those that cobra-movegen and fast-reachability publish.
tenwide_bench_test(PerftOfOnePiece [["nodes":17,]] perft I)
tenwide_bench_test(PerftOfTwoPieces [["nodes":153,]] perft io)
tenwide_bench_test(PerftOfThreePieces [["nodes":5266,]] perft IOL)
tenwide_bench_test(PerftRefusesOtherLetters "only the letters" STATUS 2 perft IOX)
tenwide_bench_test(ExpertInTheSmallGame [=["top_outs":10,.*"mean_lines":[0-9][0-9][0-9][0-9]+\.]=] bot --games 10)
tenwide_bench_test(NoviceInTheSmallGame [=["mean_lines":[1-9][0-9]+\.]=] bot --level novice --games 10)
tenwide_bench_test(MasterByTheClassicRules [["top_outs":0,"pieces":2000,]] bot --level master --games 2 --pieces 1000)
tenwide_bench_test(Attack [=["attack_per_piece":(0\.[7-9]|1\.).*"top_outs":0,]=] attack --pieces 500 --nodes 10000)
tenwide_bench_test(MasterBeatsExpert [["first_wins":3,]] duel master expert --matches 3 --nodes 5000)
tenwide_bench_test(ExpertBeatsNovice [["second_wins":3,]] duel novice expert --matches 3)
