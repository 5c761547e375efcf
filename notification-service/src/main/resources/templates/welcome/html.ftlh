<#import "/parts/html.ftlh" as layout>
<@layout.page title=t("welcome.subject", shop.name) preview=t("welcome.text", email)>
<p>${t("welcome.text", email)}</p>
<p>${t("welcome.not-you")}</p>
</@layout.page>
