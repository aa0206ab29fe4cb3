#pragma once

#include <memory>

class IModuleInterface
{
public:
    virtual ~IModuleInterface() = default;
    virtual void StartupModule() {}
    virtual void ShutdownModule() {}
};

std::unique_ptr<IModuleInterface> LoadStandInModule();
#define IMPLEMENT_MODULE(Class, Name) \
    std::unique_ptr<IModuleInterface> LoadStandInModule() { return std::make_unique<Class>(); }
