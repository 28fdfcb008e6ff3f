find_package(benchmark REQUIRED)
find_package(OpenSSL 3 REQUIRED)

tenwide_benchmarks(tenwide_bench_server
  SOURCES machine.cpp client_socket.cpp floor.cpp client.cpp client_pool.cpp cost.cpp
          endurance.cpp micro.cpp restart.cpp
  PRIVATE tenwide_bench_people tenwide_store tenwide_hall tenwide_raw_client tenwide_gateway tenwide_bot tenwide_replay benchmark::benchmark OpenSSL::SSL fmt::fmt)
add_dependencies(tenwide-bench tenwide-server)

set(brief --players 20 --seconds 2 --turns 1)
tenwide_bench_test(Server [=["cpu_ratio":[0-9].*"on_time_share":[0-9].*"inputs_per_second":[1-9].*"kib_per_player":.*"saturation_ratio":[0-9]]=] server ${brief})
tenwide_bench_test(ServerWithTls [=["inputs_per_second":[1-9]]=] server --tls --players 20 --seconds 1 --turns 1)
tenwide_bench_test(Scale [=["cpu_ratio_at_5":[0-9].*"cpu_ratio_at_50":[0-9]]=] scale --players 50 --seconds 1 --turns 1)
tenwide_bench_test(Fanout [=["cpu_ratio":[0-9].*"frames_per_second":[1-9]]=] fanout --spectators 50 ${brief})
tenwide_bench_test(Rooms [=["inputs_per_second":[1-9].*"kib_per_second_per_player":[0-9]]=] rooms --rooms 2 --players 10 --seconds 2)
tenwide_bench_test(Resume [["resumed":100,]] resume --players 100 --seconds 1 --tls)
tenwide_bench_test(Restart [=["games":20,"lines":[1-9]]=] restart --players 20 --minutes 2 --turns 1)
tenwide_bench_test(Reconnect [=["on_time_share":[0-9]]=] reconnect --players 30 --others 10 --turns 1)
tenwide_bench_test(Siege [["ran_out":true]] siege --players 10 --peers 200 --seconds 1)
tenwide_bench_test(Soak [["comings_and_goings":80,]] soak --players 20 --seconds 4)
tenwide_bench_test(LongGame [=["inputs_per_game":[1-9]]=] long-game --players 2 --seconds 2)
tenwide_bench_test(Micro [=["rules_step_ns":[0-9].*"replay_pieces":1000,]=] micro --ms 5)
