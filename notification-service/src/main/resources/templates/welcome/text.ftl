<#import "/parts/text.ftl" as layout>
<@layout.page>
${t("welcome.text", email)}

${t("welcome.not-you")}
</@layout.page>
