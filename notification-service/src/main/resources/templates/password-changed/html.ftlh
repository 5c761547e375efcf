<#import "/parts/html.ftlh" as layout>
<@layout.page title=t("password-changed.title") preview=t("password-changed.you")>
<p>${t("password-changed.text", email, locale.time(time))}</p>
<p>${t("password-changed.you")}</p>
<p>${t("password-changed.not-you")}</p>
</@layout.page>
