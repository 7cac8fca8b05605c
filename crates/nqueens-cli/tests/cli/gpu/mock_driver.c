// A Vulkan driver that hands every call to lavapipe, and claims to run a card of NVIDIA's on the PCI bus BUS.
//
// Each time that the card is opened, it adds a line with BUS to the file "opened". Once the file "reset" exists, the
// calls whose names contain $FAILING_CALLS report a lost device.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE_LOST = -4, NVIDIA = 0x10de, VENDOR_WORD = 2, PCI_BUS_INFO = 1000212000 };

struct Extension {
    char name[256];
    uint32_t version;
};

// A link in a chain of properties. Only one of the type PCI_BUS_INFO has the address.
struct Link {
    uint32_t type;
    struct Link *next;
    uint32_t domain, bus, device, function;
};

typedef void *(*Finder)(void *, const char *);

static Finder find_for_device;
static void (*get_properties)(void *, uint32_t *);
static void (*get_chain)(void *, struct Link *);
static int (*list_extensions)(void *, const char *, uint32_t *, struct Extension *);
static int (*create_device)(void *, void *, void *, void *);
static int (*get_counter)(void *, uint64_t, uint64_t *);
static int (*wait_semaphores)(void *, void *, uint64_t);
static int (*submit)(void *, uint32_t, void *, uint64_t);

static void *in_lavapipe(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static int fails(const char *call) {
    return access("reset", F_OK) == 0 && strstr(call, getenv("FAILING_CALLS"));
}

static void mock_get_properties(void *device, uint32_t *properties) {
    get_properties(device, properties);
    properties[VENDOR_WORD] = NVIDIA;
}

static void mock_get_chain(void *device, struct Link *link) {
    get_chain(device, link);
    while (link && link->type != PCI_BUS_INFO) link = link->next;
    if (link) *link = (struct Link){PCI_BUS_INFO, link->next, .bus = BUS};
}

static int mock_list_extensions(void *device, const char *layer, uint32_t *count, struct Extension *extensions) {
    int result = list_extensions(device, layer, count, extensions);
    if (extensions) extensions[*count] = (struct Extension){"VK_EXT_pci_bus_info", 2};
    ++*count;
    return result;
}

static int mock_create_device(void *card, void *description, void *allocator, void *device) {
    FILE *opened = fopen("opened", "a");
    fprintf(opened, "%d\n", BUS);
    fclose(opened);
    return create_device(card, description, allocator, device);
}

static int mock_get_counter(void *device, uint64_t semaphore, uint64_t *value) {
    return fails("vkGetSemaphoreCounterValue") ? DEVICE_LOST : get_counter(device, semaphore, value);
}

static int mock_wait_semaphores(void *device, void *semaphores, uint64_t timeout) {
    return fails("vkWaitSemaphores") ? DEVICE_LOST : wait_semaphores(device, semaphores, timeout);
}

static int mock_submit(void *queue, uint32_t count, void *submissions, uint64_t fence) {
    return fails("vkQueueSubmit") ? DEVICE_LOST : submit(queue, count, submissions, fence);
}

static void *mock_find_for_device(void *device, const char *name);

// Notes the real function, and returns the mock in its place if there is one.
static void *replaced(const char *name, void *real) {
    if (!real) return real;
    if (!strcmp(name, "vkGetDeviceProcAddr")) return find_for_device = real, mock_find_for_device;
    if (!strcmp(name, "vkGetPhysicalDeviceProperties")) return get_properties = real, mock_get_properties;
    if (strstr(name, "vkGetPhysicalDeviceProperties2")) return get_chain = real, mock_get_chain;
    if (!strcmp(name, "vkEnumerateDeviceExtensionProperties")) return list_extensions = real, mock_list_extensions;
    if (!strcmp(name, "vkCreateDevice")) return create_device = real, mock_create_device;
    if (strstr(name, "vkGetSemaphoreCounterValue")) return get_counter = real, mock_get_counter;
    if (strstr(name, "vkWaitSemaphores")) return wait_semaphores = real, mock_wait_semaphores;
    if (!strcmp(name, "vkQueueSubmit")) return submit = real, mock_submit;
    return real;
}

static void *mock_find_for_device(void *device, const char *name) {
    return replaced(name, find_for_device(device, name));
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    Finder find = in_lavapipe(__func__);
    return replaced(name, find(instance, name));
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    int (*negotiate)(uint32_t *) = in_lavapipe(__func__);
    return negotiate(version);
}
