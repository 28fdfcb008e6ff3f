tenwide_benchmarks(tenwide_bench_people
  SOURCES loopback_link.cpp person.cpp crowd.cpp people.cpp room_traffic.cpp
  PRIVATE tenwide_bench_server tenwide_client_session tenwide_raw_client tenwide_bot fmt::fmt)

set(brief --players 20 --seconds 1 --turns 1)
tenwide_bench_test(People
  [=["on_time_share":[0-9].*"ack_p99_ms":[0-9].*"cpu_vs_baseline":[0-9].*"players_per_core":[0-9]]=]
  people ${brief} --most-players 20 --baseline $<TARGET_FILE:tenwide-server>)
tenwide_bench_test(PeopleByWebSocket [=["pieces_per_second":(0\.[1-9]|[1-9])]=] people --websocket ${brief} --most-players 0)
