<#import "/parts/text.ftl" as layout>
<@layout.page>
${t("password-changed.text", email, locale.time(time))}

${t("password-changed.you")}

${t("password-changed.not-you")}
</@layout.page>
