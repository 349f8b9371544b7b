//go:build linux && !hiddenwindow

package headless

/*
#cgo pkg-config: egl
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

// Go cannot call through a C function pointer, which is all that an extension has.

static EGLint queryDevices(EGLDeviceEXT *devices, EGLint most) {
	PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	EGLint count = 0;
	return query && query(most, devices, &count) ? count : 0;
}

static const char *deviceExtensions(EGLDeviceEXT device) {
	PFNEGLQUERYDEVICESTRINGEXTPROC query = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
	return query ? query(device, EGL_EXTENSIONS) : "";
}
*/
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

func open() (closeContext func(), err error) {
	err = errors.New("EGL lists no device; is a driver such as libegl-mesa0 installed?")
	for _, device := range devices() {
		if closeContext, err = openOn(device); err == nil {
			return closeContext, nil
		}
	}
	return nil, fmt.Errorf("cannot get an OpenGL 4.1 context: %w", err)
}

// devices lists the hardware devices, and then the software ones.
func devices() []C.EGLDeviceEXT {
	found := make([]C.EGLDeviceEXT, 32)
	var hardware, software []C.EGLDeviceEXT
	for _, device := range found[:C.queryDevices(unsafe.SliceData(found), C.EGLint(len(found)))] {
		if strings.Contains(C.GoString(C.deviceExtensions(device)), "EGL_MESA_device_software") {
			software = append(software, device)
		} else {
			hardware = append(hardware, device)
		}
	}
	return append(hardware, software...)
}

func openOn(device C.EGLDeviceEXT) (closeContext func(), err error) {
	failed := func(call string) error { return fmt.Errorf("%s failed with EGL error 0x%04X", call, C.eglGetError()) }
	display := C.eglGetPlatformDisplay(C.EGL_PLATFORM_DEVICE_EXT, unsafe.Pointer(device), nil)
	if C.eglInitialize(display, nil, nil) == C.EGL_FALSE {
		return nil, failed("eglInitialize")
	}
	C.eglBindAPI(C.EGL_OPENGL_API)
	attributes := [...]C.EGLint{
		C.EGL_CONTEXT_MAJOR_VERSION, 4, C.EGL_CONTEXT_MINOR_VERSION, 1,
		C.EGL_CONTEXT_OPENGL_PROFILE_MASK, C.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, C.EGL_NONE,
	}
	context := C.eglCreateContext(display, 0, nil, &attributes[0])
	if context == nil {
		return nil, fmt.Errorf("the graphics driver is too old, or out of memory (%w)", failed("eglCreateContext"))
	}
	// The display stays initialised: every context in the process shares it.
	closeContext = func() {
		C.eglMakeCurrent(display, nil, nil, nil)
		C.eglDestroyContext(display, context)
	}
	if C.eglMakeCurrent(display, nil, nil, context) == C.EGL_FALSE {
		defer closeContext()
		return nil, failed("eglMakeCurrent")
	}
	return closeContext, nil
}
