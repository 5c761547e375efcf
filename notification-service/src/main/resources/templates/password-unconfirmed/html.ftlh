<#import "/parts/html.ftlh" as layout>
<@layout.page title=t("password-unconfirmed.title") preview=t("password-unconfirmed.you")>
<p>${t("password-unconfirmed.text", email, locale.time(time))}</p>
<p>${t("password-unconfirmed.you")}</p>
<p>${t("password-unconfirmed.not-you")}</p>
</@layout.page>
