find_package(GTest REQUIRED)
include(GoogleTest)

foreach(folder support common common/bot server/store server/hall server/simulation server/net
               server/ip server/gateway server/web server/app server/cluster client/session client/cli e2e bench)
  add_subdirectory(${folder})
endforeach()
if(TENWIDE_WINDOW)
  add_subdirectory(client/ui)
  add_subdirectory(client/ui/explore)
endif()
