# Without Assimp, the program still knows an FBX file, and says why it cannot read it.
target_sources(limber_program PRIVATE fbx.c)
if(TARGET PkgConfig::ASSIMP)
    target_sources(limber_program PRIVATE convert.c pivots.c export_glb.cpp)
    target_link_libraries(limber_program PRIVATE PkgConfig::ASSIMP)
    set_source_files_properties(fbx.c TARGET_DIRECTORY limber_program PROPERTIES COMPILE_DEFINITIONS HAS_ASSIMP)
else()
    message(STATUS "The program is built without Assimp, so it will not read FBX")
endif()
