# `cmake --install` and CPack. The executable finds the tasks from its own place, so the layout
# below the prefix is fixed. LibTorch and hipRTC take gigabytes, and stay where the build found them.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)  # Or packaging would build the tests.
set_target_properties(kbench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS kbench DESTINATION bin)
install(DIRECTORY DESTINATION share/kbench)  # Or the umask could close it to other users.
install(DIRECTORY tasks configs DESTINATION share/kbench PATTERN __pycache__ EXCLUDE)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME kbench)
install(FILES README.md LICENSE DESTINATION share/doc/kbench)
install(DIRECTORY docs examples DESTINATION share/doc/kbench PATTERN __pycache__ EXCLUDE)

foreach(folder IN ITEMS "${KBENCH_TORCH_ROOT}" "${KBENCH_HIPRTC_DIR}")
  cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${folder}" NORMALIZE in_checkout)
  if(in_checkout)
    install(CODE "message(WARNING [[kbench still needs ${folder}, which is in the checkout.]])")
  endif()
  install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/ClosedFolder.cmake]])
                kbench_warn_if_closed([[${folder}]])")
endforeach()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The kbench project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Judges HIP GPU kernels against a LibTorch reference")
set(CPACK_PACKAGE_DESCRIPTION "It needs the LibTorch that it was built with, which is not included.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

find_program(KBENCH_SHLIBDEPS dpkg-shlibdeps)
if(KBENCH_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libseccomp2")  # The CPU device needs them at run time.
endif()
include(CPack)
