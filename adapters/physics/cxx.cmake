# The engines are C++, which a C project has not enabled. This does so with the C compiler's twin and its flags, and
# hands the settings up a folder, since whatever links an adapter needs them too.
if(CMAKE_CXX_COMPILER_LOADED)
    return()
endif()
if(CMAKE_C_COMPILER_ID STREQUAL Clang AND NOT DEFINED ENV{CXX})
    find_program(CMAKE_CXX_COMPILER clang++)
endif()
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS}")
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

get_cmake_property(settings VARIABLES)
list(FILTER settings INCLUDE REGEX "^CMAKE_.*CXX")
foreach(setting ${settings})
    set(${setting} "${${setting}}" PARENT_SCOPE)
endforeach()
