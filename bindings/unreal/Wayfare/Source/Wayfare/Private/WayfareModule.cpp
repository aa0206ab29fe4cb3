#include "Modules/ModuleManager.h"
#include "WayfareConvert.h"
#include "WayfareLog.h"

DEFINE_LOG_CATEGORY(LogWayfare);

/** Sends the library's warnings to the log. */
class FWayfareModule : public IModuleInterface
{
public:
    virtual void StartupModule() override { wayfare::on_warning(&LogWarning); }
    virtual void ShutdownModule() override { wayfare::on_warning(nullptr); }

private:
    static void LogWarning(const char* Message, void* /*Context*/)
    {
        UE_LOG(LogWayfare, Warning, TEXT("%s"), *WayfareConvert::ToString(Message));
    }
};

IMPLEMENT_MODULE(FWayfareModule, Wayfare)
